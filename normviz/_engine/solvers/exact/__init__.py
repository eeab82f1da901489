"""Special cases whose whole path is known exactly."""
