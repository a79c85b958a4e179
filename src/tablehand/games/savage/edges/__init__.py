"""Edges, abilities and setting rules that bring a verb or a question of their own."""
