"""What each game's figures and coach are built from, and the registry of the games."""
