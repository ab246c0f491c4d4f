"""Reading the figures. Callers first get the club as their reader may see it."""
