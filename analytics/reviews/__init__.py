"""Reviews of past matches, hints, and the measure of skill."""
