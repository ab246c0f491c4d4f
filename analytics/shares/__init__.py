"""A leaderboard that needs no login, for a club's own website."""
