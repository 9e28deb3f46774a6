"""Playing many games between bots, and what is kept of them."""
