"""The penalties. A new one is a file here and a line in `PENALTIES`."""

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.parameters import made
from normviz._engine.penalties.adaptive_lasso import AdaptiveLasso
from normviz._engine.penalties.base import Penalty
from normviz._engine.penalties.elastic_net import ElasticNet
from normviz._engine.penalties.group_lasso import GroupLasso
from normviz._engine.penalties.l0 import L0
from normviz._engine.penalties.lasso import Lasso
from normviz._engine.penalties.linf import LInf
from normviz._engine.penalties.lp import Lp
from normviz._engine.penalties.mcp import MCP
from normviz._engine.penalties.ridge import Ridge
from normviz._engine.penalties.scad import SCAD

__all__ = ["L0", "PENALTIES", "ElasticNet", "LInf", "Lasso", "Lp", "Penalty", "Ridge", "make_penalty"]

PENALTIES: list[type[Penalty]] = [
    Ridge,
    Lasso,
    ElasticNet,
    Lp,
    LInf,
    L0,
    AdaptiveLasso,
    GroupLasso,
    MCP,
    SCAD,
]


def make_penalty(id: str, **parameters: object) -> Penalty:
    kind = next((kind for kind in PENALTIES if isinstance(id, str) and kind.id == id), None)
    if kind is None:
        raise NormvizError(
            tr("There is no penalty called {name}. The penalties are: {known}.").format(
                name=repr(id), known=", ".join(kind.id for kind in PENALTIES)
            )
        )
    return made(kind, PENALTIES, parameters)
