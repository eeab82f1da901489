"""The unit ball, in the plane and in space, and the distance that it measures."""
