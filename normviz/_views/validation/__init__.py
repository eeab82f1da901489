"""Training, cross-validated and test error along the path."""
