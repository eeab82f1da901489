"""A contour of a made-up quadratic loss, which touches the L1 ball in space on an edge."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats

HESSIAN = np.array([[1.0, 0.1, 0.0], [0.1, 1.2, -0.45], [0.0, -0.45, 0.9]])
EDGE = np.array([[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]])
SOLUTION = np.array([0.6, 0.4]) @ EDGE
# The optimality condition, solved for the optimum: H(x* − x) is a multiple of a subgradient of ‖x‖₁.
# This one’s plane is seen edge on at a turn of 29° and a tilt of 12°, so there the outlines only touch.
OPTIMUM = SOLUTION + 0.3 * np.linalg.solve(HESSIAN, [-0.8, 1.0, 1.0])

_TURN = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


@dataclass(frozen=True, eq=False)
class Ellipsoid:
    """As it is seen."""

    outline: Floats
    rings: list[Floats]  # their near sides, which show its depth
    optimum: Floats
    solution: Floats
    edge: Floats


def ellipsoid(to_view: Floats) -> Ellipsoid:
    curvatures, directions = np.linalg.eigh(HESSIAN)
    gap = SOLUTION - OPTIMUM
    axes = (directions * np.sqrt(gap @ HESSIAN @ gap / curvatures)).T @ to_view
    centre, shadow = (OPTIMUM @ to_view)[:2], axes[:, :2]
    rings = []
    for height in (-0.7, -0.3, 0.3, 0.7):
        on_sphere = np.column_stack([0 * _TURN + height, np.sqrt(1 - height**2) * _CIRCLE])
        near = on_sphere @ np.linalg.inv(axes)[2] > 0
        rings.append(np.where(near[:, None], centre + on_sphere @ shadow, np.nan))
    outline = centre + _CIRCLE @ np.linalg.cholesky(shadow.T @ shadow).T
    return Ellipsoid(outline, rings, centre, (SOLUTION @ to_view)[:2], (EDGE @ to_view)[:, :2])
