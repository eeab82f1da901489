"""The data, with the models on it."""
