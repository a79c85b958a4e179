"""A character sheet: in the builder, on a screen and on paper."""
