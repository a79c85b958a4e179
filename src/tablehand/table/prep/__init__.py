"""What the GM keeps ready off the table: encounters and the bestiary."""
