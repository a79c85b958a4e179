"""The built-in packs, and how any pack is checked and described."""
