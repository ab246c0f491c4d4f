"""The daily deal: each member of a club plays the same deal, alone against the same bots."""
