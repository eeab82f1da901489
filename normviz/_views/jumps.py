"""Paths that jump are drawn as jumps: solid where they are continuous, dotted across the gaps."""

import numpy as np

from normviz._base.arrays import Floats, Mask


def continuous_parts(points: Floats, jumps: Mask) -> Floats:
    """`points`, a row for each α of a trace, with a row of NaN breaking the line at each jump."""
    return np.insert(points, np.flatnonzero(jumps[: len(points) - 1]) + 1, np.nan, axis=0)


def jump_segments(points: Floats, jumps: Mask) -> list[Floats]:
    return [points[row : row + 2] for row in np.flatnonzero(jumps[: len(points) - 1])]
