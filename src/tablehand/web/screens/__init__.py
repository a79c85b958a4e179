"""The pages. `site` lists every screen, dialog and form."""
