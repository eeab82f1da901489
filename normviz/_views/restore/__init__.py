"""A signal or a picture: its truth, its data and its restorations."""
