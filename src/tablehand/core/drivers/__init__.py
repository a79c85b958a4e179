"""Running the rules for their odds, and for simulated fights."""
