"""Optimisers on the contours of the loss."""
