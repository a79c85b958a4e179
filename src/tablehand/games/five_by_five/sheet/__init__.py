"""Creating, editing, equipping and advancing a character."""
