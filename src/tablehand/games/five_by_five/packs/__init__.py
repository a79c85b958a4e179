"""How a pack is checked and described."""
