"""What protects the server: the origin check, the limits, and refusals as HTTP."""
