"""The table language: from a typed line to a permitted command."""
