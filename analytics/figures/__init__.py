"""How each card fares, and every move as CSV."""
