"""Builds a static site on which the games and the lessons run in the browser alone."""
