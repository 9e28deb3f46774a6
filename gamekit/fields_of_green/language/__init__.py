"""The card language: its grammar, its parser, and the clauses that a sentence becomes."""
