"""A club's past: offline results, imports, exports, and merging guests."""
