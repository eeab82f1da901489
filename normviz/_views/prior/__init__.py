"""Prior × likelihood = posterior, for one coefficient with the others held."""
