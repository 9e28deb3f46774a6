"""The card language: its grammar and parser, the clauses of a sentence, and the cards that carry them."""
