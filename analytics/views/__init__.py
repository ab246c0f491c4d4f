"""The pages of leaderboards, card figures and reviews."""
