"""A daily deal's board, and how its players' paths compare."""
