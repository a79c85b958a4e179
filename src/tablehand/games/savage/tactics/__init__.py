"""How characters fight in a simulation."""
