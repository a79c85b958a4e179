"""A character's sheet, where they are built, edited and advanced."""
