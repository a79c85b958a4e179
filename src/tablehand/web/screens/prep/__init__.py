"""Before the game: encounters, imports and the simulator."""
