"""A linear model trained with dropout or noisy inputs, beside the ridge that it amounts to."""
