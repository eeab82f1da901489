"""Every coefficient, for every α."""
