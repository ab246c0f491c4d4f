"""A player's way in and out: signing up, club members and roles, and closing an account."""
