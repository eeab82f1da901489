"""Every view, and the workspaces that group them."""

from typing import Any

from normviz._base.text import tr
from normviz._model.slides import DEFAULT_ARRANGEMENT, Arrangement
from normviz._views.coefficients.view import CoefficientsView
from normviz._views.contour.view import ContourView
from normviz._views.path.view import PathView
from normviz._views.view import View

_KINDS: tuple[type[View[Any]], ...] = (
    ContourView,
    PathView,
    CoefficientsView,
)
VIEWS = {kind.id: kind for kind in _KINDS}


def workspaces() -> dict[str, Arrangement]:
    return {
        tr("Geometry"): DEFAULT_ARRANGEMENT,
        tr("Paths"): (("path",), ("coefficients",)),
    }
