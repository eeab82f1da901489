"""The coefficients now, beside the unpenalised ones."""
