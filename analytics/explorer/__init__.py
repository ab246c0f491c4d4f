"""The explorer: what the club does in a situation, and what the coach makes of it."""
