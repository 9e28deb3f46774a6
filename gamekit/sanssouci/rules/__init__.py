"""The rulebook, a module for each section."""
