"""Reading, describing and taking on packs."""
