"""The window in which a lecturer writes a talk."""
