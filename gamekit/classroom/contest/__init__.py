"""The class tournament: every entry plays every other, each in a process of its own."""
