"""For people who write bots: one `choose(match)`, run in the arena or on a server."""
