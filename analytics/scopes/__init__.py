"""The game, season and player that a page or a request narrows a club's figures to."""
