"""Reading. A selector that takes a reader checks what they may see; the others trust the caller."""
