"""Who acts when: Action Cards, rounds, turns and ambushes."""
