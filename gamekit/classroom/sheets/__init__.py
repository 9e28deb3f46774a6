"""Problem sheets: questions and puzzles on positions that are generated for one student."""
