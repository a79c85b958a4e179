"""What is done with the whole body: running, grappling, pushing, burrowing and splitting."""
