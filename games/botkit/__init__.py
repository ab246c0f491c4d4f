"""The arena, and the two clients of a server: one for a bot's file, and one for a person."""
