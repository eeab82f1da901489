"""Error against model size, for several ways to make a model smaller."""
