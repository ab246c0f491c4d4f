"""The page of one card, which joins its figures, the explorer and the reviews."""
