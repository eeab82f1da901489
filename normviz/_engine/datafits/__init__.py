"""The mean loss as a function of the weights alone, which is what solvers minimise."""
