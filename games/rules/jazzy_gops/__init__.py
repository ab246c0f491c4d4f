"""Jazzy Gops, by David Parlett: three players bid in secret for a stack of prizes."""
