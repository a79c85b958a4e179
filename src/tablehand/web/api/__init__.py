"""The HTTP API, for bots, stream overlays and tests."""
