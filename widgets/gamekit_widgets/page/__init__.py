"""The page that `gamekit play` and the static site serve: choose a game and play it, without code."""
