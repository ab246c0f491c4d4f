"""The parts that start the server's processes and keep them running."""
