"""What every request passes through: the origin check, the limits, and refusals as HTTP."""
