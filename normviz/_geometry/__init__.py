"""The shapes of a loss and a penalty in one, two and three coefficients, from their values."""
