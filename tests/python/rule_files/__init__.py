"""Games and bots in Python files."""
