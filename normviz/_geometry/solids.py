"""The penalties' unit balls in space, as meshes."""

import itertools
import math
from collections.abc import Callable
from functools import cache

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._geometry.balls import along_rays
from normviz._geometry.penalty_slice import PenaltySlice


def unit_mesh(term: PenaltySlice, fineness: int, far: float) -> Floats:
    """The points that cost as much as `term.point`, as faces × corners × 3, anticlockwise from outside.

    The faces' edges follow the ball's own. A spike with no end is cut off at `far`.
    """
    budget, p = float(term.value(term.point)), term.penalty.exponent
    if p == 0:
        return np.empty((0, 3, 3))
    if p is None:
        faces = _blank(_octahedron, fineness) if term.is_sum else _blank(_globe, fineness)
    else:
        faces = _blank(_cube if p > 2 else _octahedron, 1 if p in (1, math.inf) else fineness)
    if not term.penalty.convex:
        # The power crowds the corners into the spikes, which even rays would miss.
        faces = np.sign(faces) * np.abs(faces) ** (2 / (p or 1))
    if term.degree:
        return along_rays(term, faces, budget, far)
    # With no formula each ray is a search, and faces share their corners.
    rays, places = np.unique(faces.reshape(-1, 3), axis=0, return_inverse=True)
    return along_rays(term, rays, budget * (1 - 4e-15), far)[places.ravel()].reshape(faces.shape)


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


def _globe(parts: int) -> Floats:
    """Meridians and parallels about the third axis, which suit a ball that is round in the first two."""
    around, up = np.linspace(0, 2 * math.pi, 8 * parts + 1), np.linspace(-1, 1, 9) * math.pi / 2
    grid = np.stack(
        np.broadcast_arrays(
            np.outer(np.cos(up), np.cos(around)), np.outer(np.cos(up), np.sin(around)), np.sin(up)[:, None]
        ),
        axis=-1,
    ).round(15)
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2).reshape(-1, 4, 3)
