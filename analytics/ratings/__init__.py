"""Ratings, leaderboards, champions, form and a club's records."""
