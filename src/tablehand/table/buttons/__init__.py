"""Buttons, questions and roll cards as one viewer is shown them, each from the line it sends."""

from tablehand.table.buttons.moves import ShownButton, describe_button

__all__ = ["ShownButton", "describe_button"]
