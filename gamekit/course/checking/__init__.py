"""Exercises, puzzles and questions, and how an answer to each is checked."""
