"""The losses. A new one is a file here and a line in `LOSSES`."""

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.losses.base import Loss
from normviz._engine.losses.huber import Huber
from normviz._engine.losses.logistic import Logistic
from normviz._engine.losses.poisson import Poisson
from normviz._engine.losses.squared import Squared
from normviz._engine.parameters import made

__all__ = ["LOSSES", "Huber", "Logistic", "Loss", "Poisson", "Squared", "make_loss"]

LOSSES: list[type[Loss]] = [
    Squared,
    Logistic,
    Poisson,
    Huber,
]


def make_loss(id: str, **parameters: object) -> Loss:
    kind = next((kind for kind in LOSSES if isinstance(id, str) and kind.id == id), None)
    if kind is None:
        raise NormvizError(
            tr("There is no loss called {name}. The losses are: {known}.").format(
                name=repr(id), known=", ".join(kind.id for kind in LOSSES)
            )
        )
    return made(kind, LOSSES, parameters)
