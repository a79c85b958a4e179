"""What the core content and packs define: Edges, powers and their clauses."""
