"""Lists of the cases behind a number, each of which leads to its position in a review."""
