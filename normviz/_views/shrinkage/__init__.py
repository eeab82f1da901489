"""A penalty's shape, its slope, and what it does to a single coefficient."""
