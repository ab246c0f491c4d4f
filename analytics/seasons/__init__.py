"""What happened in a season, and what changed since the one before."""
