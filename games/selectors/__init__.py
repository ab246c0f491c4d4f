"""Everything that reads. A selector takes the reader, and returns only what they may see."""
