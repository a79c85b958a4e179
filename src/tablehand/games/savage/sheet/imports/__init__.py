"""Reading Savage Worlds characters from stat blocks, other programs' exports and rosters."""
