"""Optimisers on the loss surface."""
