"""Reads a spreadsheet: first its cells, then each column's role, and then its plays."""
