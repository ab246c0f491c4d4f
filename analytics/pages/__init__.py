"""The figures as pages."""
