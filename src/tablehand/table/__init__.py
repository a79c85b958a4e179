"""A campaign: the table language, the log, undo and amend, and who may see and do what."""
