"""Loss contours and the penalty's ball, in the plane of two coefficients."""
