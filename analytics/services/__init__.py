"""The services that write the figures and reviews."""
