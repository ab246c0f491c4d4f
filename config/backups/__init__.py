"""Copies of all the data, which open on either database and in every later release."""
