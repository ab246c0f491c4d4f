"""The API of leaderboards, card figures and reviews."""
