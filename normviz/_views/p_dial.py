"""One slider for every shape of ball: L0, then p from 0.1 to 10 on a log scale, then L∞."""

import math

from normviz._engine.penalties import L0, Lasso, LInf, Lp, Penalty, Ridge
from normviz._views.kit.controls import Dial

_END = 0.05  # of the travel, at each end, that stands for 0 and for ∞
_CATCH = 0.03  # in log₁₀ p, the distance from which the slider snaps to the lasso and to ridge


def penalty_of_shape(p: float) -> Penalty:
    named: dict[float, Penalty] = {0: L0(), 1: Lasso(), 2: Ridge(), math.inf: LInf()}
    return named.get(p) or Lp(p)


def p_dial() -> Dial:
    return Dial(_share_of, _p_at)


def shapes_along_the_dial(count: int) -> list[float]:
    """About `count` values of p from 0 to ∞, with the lasso and ridge among them."""
    return sorted({1.0, 2.0, *(_p_at(place / (count - 1)) for place in range(count))})


def _share_of(p: float) -> float:
    if p in (0, math.inf):
        return float(p > 0)
    return _END + (1 - 2 * _END) * (math.log10(p) + 1) / 2


def _p_at(share: float) -> float:
    if not _END / 2 < share < 1 - _END / 2:
        return 0.0 if share < 0.5 else math.inf
    exponent = min(max(2 * (share - _END) / (1 - 2 * _END) - 1, -1), 1)
    caught = [p for p in (1.0, 2.0) if abs(exponent - math.log10(p)) < _CATCH]
    return caught[0] if caught else float(f"{10**exponent:.2g}")


P_TICKS = [
    (_share_of(p), text) for p, text in ((0, "0"), (0.5, "½"), (1, "1"), (2, "2"), (5, "5"), (math.inf, "∞"))
]
