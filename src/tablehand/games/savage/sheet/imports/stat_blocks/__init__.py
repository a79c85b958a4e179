"""Stat blocks: text is cleaned into rows, cut into blocks, and each block into sections."""
