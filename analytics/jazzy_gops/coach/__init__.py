"""Reviewing Jazzy Gops. All that a seat can see is public, so one look ahead serves all three."""
