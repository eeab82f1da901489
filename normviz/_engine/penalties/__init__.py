"""The penalties. A new one is a file here and a line in `PENALTIES`."""

from dataclasses import fields

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.penalties.base import Penalty
from normviz._engine.penalties.elastic_net import ElasticNet
from normviz._engine.penalties.l0 import L0
from normviz._engine.penalties.lasso import Lasso
from normviz._engine.penalties.linf import LInf
from normviz._engine.penalties.lp import Lp
from normviz._engine.penalties.ridge import Ridge

__all__ = ["L0", "PENALTIES", "ElasticNet", "LInf", "Lasso", "Lp", "Penalty", "Ridge", "make_penalty"]

PENALTIES: tuple[type[Penalty], ...] = (
    Ridge,
    Lasso,
    ElasticNet,
    Lp,
    LInf,
    L0,
)


def make_penalty(id: str, *, l1_ratio: float = 0.5, p: float | None = None) -> Penalty:
    """The penalty called `id`. A parameter that it does not use is ignored, but must be in range."""
    kind = next((kind for kind in PENALTIES if kind.id == id), None)
    if kind is None:
        raise NormvizError(
            tr("There is no penalty called {name}. The penalties are: {known}.").format(
                name=repr(id), known=", ".join(kind.id for kind in PENALTIES)
            )
        )
    if kind is Lp and p is None:
        raise NormvizError(tr("The lp penalty needs a value for p."))
    given = {"l1_ratio": ElasticNet(l1_ratio).l1_ratio, "p": None if p is None else Lp(p).p}
    return kind(**{field.name: given[field.name] for field in fields(kind)})
