"""The algorithms. Each is a generator that yields its steps."""
