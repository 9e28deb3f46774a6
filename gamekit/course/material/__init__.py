"""The gardens, farms and small games that lessons are set on."""
