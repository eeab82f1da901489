"""`restore`."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from normviz._base.arrays import Floats
from normviz._engine.inputs import as_alpha
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.inverse.regularisers import REGULARISERS, make_regulariser
from normviz._engine.inverse.restoration import restored
from normviz._engine.solution import Optimality


@dataclass(frozen=True, eq=False, repr=False)
class Restoration:
    """`optimality` is "global" once `objective` is shown to be within 10⁻⁵ of the least, or "unconverged"."""

    x: Floats
    objective: float
    optimality: Optimality

    def __repr__(self) -> str:
        shape = " × ".join(map(str, self.x.shape))
        return f"<Restoration of {shape} samples: objective {self.objective:.6g}, {self.optimality}>"


def restore(
    data: ArrayLike,
    *,
    alpha: float,
    penalty: str = "tv",
    kernel: ArrayLike | None = None,
    mask: ArrayLike | None = None,
) -> Restoration:
    """The x that minimises ½ Σ (kernel ∗ x − data)² + α·Ω(x), for a signal (1-D) or a grey picture (2-D).

    The sum runs where the boolean `mask` is true; elsewhere the data may be NaN. `kernel` has odd sides and
    is symmetric along each axis, and edges are mirrored. With D the forward differences, Ω is ½‖x‖² for
    "ridge", ½‖Dx‖² for "smooth", ‖x‖₁ for "lasso" and Σᵢ‖(Dx)ᵢ‖₂ for "tv".
    """
    regulariser = make_regulariser(penalty, [kind for kind in REGULARISERS if kind.is_penalty])
    found = restored(InverseProblem(data, kernel, mask), regulariser, as_alpha(alpha))
    assert found.optimality is not None
    return Restoration(found.x, found.objective, found.optimality)
