"""A game that the product has never heard of, in the three folders that any game has."""
