"""The audit of a whole deck, and the search for better prices."""
