"""Searches for the best columns of each count."""
