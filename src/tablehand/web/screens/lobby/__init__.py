"""Getting to a table: Home, the join page and the seats."""
