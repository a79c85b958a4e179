"""What the pages and printed sheets show."""
