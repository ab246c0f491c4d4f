"""What a club's finished matches add up to: ratings, and how each card fares."""
