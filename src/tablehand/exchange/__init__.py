"""Characters into a campaign and out of it: imports, character files, rosters and paper."""
