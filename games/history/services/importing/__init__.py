"""An import, from its upload to its undoing."""
