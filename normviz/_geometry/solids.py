"""The penalties' unit balls in space, as meshes."""

import itertools
import math
from collections.abc import Callable
from functools import cache

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._engine.penalties import Penalty
from normviz._geometry.balls import onto_ball


def unit_mesh(penalty: Penalty, fineness: int) -> Floats:
    """Faces × corners × 3, anticlockwise from outside. Their edges follow the ball's own."""
    p = penalty.exponent
    faces = _blank(_cube if p is not None and p > 2 else _octahedron, 1 if p in (1, math.inf) else fineness)
    if p is not None and p < 1:
        # The power crowds the corners into the spikes, which rays from the origin would miss.
        return np.asarray(
            np.sign(faces) * (np.abs(faces) / np.linalg.norm(faces, axis=-1, keepdims=True)) ** (2 / p)
        )
    return onto_ball(penalty, faces, float(penalty.value(np.ones(1))))


def normals(faces: Floats) -> Floats:
    across = np.cross(
        faces[:, 2] - faces[:, 0],
        faces[:, -1] - faces[:, 1] if faces.shape[1] == 4 else faces[:, 2] - faces[:, 1],
    )
    return np.asarray(across / np.maximum(np.linalg.norm(across, axis=1, keepdims=True), 1e-300))


def rotation(turn: float, tilt: float) -> Floats:
    """`points @ rotation` is right, up and towards a viewer who has gone round and up by these degrees."""
    (cos, cos_up), (sin, sin_up) = np.cos(np.radians([turn, tilt])), np.sin(np.radians([turn, tilt]))
    return np.array(
        [[-sin, cos, 0], [-cos * sin_up, -sin * sin_up, cos_up], [cos * cos_up, sin * cos_up, sin_up]]
    ).T


@cache
def _blank(solid: Callable[[int], Floats], parts: int) -> Floats:
    faces = solid(parts)
    outward = np.vecdot(normals(faces), faces.mean(axis=1)) > 0
    return read_only(np.where(outward[:, None, None], faces, faces[:, ::-1]))


def _octahedron(parts: int) -> Floats:
    cells = [(i, j) for i in range(parts) for j in range(parts - i)]
    triangles = [[(i, j), (i + 1, j), (i, j + 1)] for i, j in cells]
    triangles += [[(i + 1, j), (i + 1, j + 1), (i, j + 1)] for i, j in cells if i + j < parts - 1]
    flat = np.array(triangles, dtype=float)
    octant = np.concatenate([flat, parts - flat.sum(axis=2, keepdims=True)], axis=2) / parts
    return np.concatenate([octant * signs for signs in itertools.product((1, -1), repeat=3)])


def _cube(parts: int) -> Floats:
    edges = np.sin(np.linspace(-1, 1, parts + 1) * 1.2) / np.sin(1.2)  # closer where the ball bends
    cells = itertools.product(itertools.pairwise(edges), repeat=2)
    side = np.array([[(a, c, 1), (b, c, 1), (b, d, 1), (a, d, 1)] for (a, b), (c, d) in cells])
    return np.concatenate([sign * np.roll(side, axis, axis=2) for axis in range(3) for sign in (1, -1)])
