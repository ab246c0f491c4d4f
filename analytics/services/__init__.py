"""Everything that writes the figures."""
