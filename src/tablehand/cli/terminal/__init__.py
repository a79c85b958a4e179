"""What people see at a terminal: the prompt, replies in words, and charts."""
