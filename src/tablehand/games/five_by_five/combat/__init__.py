"""Turns, attacks and Wounds."""
