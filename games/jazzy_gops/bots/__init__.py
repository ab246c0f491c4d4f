"""The Jazzy Gops bots, and the arrays and networks that the strong one shares with the coach."""
