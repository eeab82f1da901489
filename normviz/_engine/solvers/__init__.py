"""The algorithms. Each works on a `Loss`, whose columns all vary."""
