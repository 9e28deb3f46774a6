"""The questions that the lab answers. Each study returns a report."""
