"""The mathematics, in NumPy and SciPy alone."""
