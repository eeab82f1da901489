"""One fit."""

from dataclasses import dataclass
from typing import Literal

from normviz._base.arrays import Floats

Optimality = Literal["global", "local", "unconverged"]


@dataclass(frozen=True, eq=False)
class Solution:
    """The coefficients of Z at one α, with the values of L, Ω and J = L + αΩ there."""

    alpha: float
    weights: Floats
    intercept: float
    loss: float
    penalty: float
    objective: float
    optimality: Optimality
