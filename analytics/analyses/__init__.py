"""Takes each finished match into the ratings and the figures."""
