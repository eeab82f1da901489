"""The views of model size, and the information criteria."""

from normviz._data.generators import Sparse
from normviz._engine.penalties import Ridge
from normviz._model.scene import Scene
from tests.benchmarks.frames import ALPHA, Drag, pulling
from tests.views.showing import sample, with_options

SIZES, DESCENT = (("complexity",),), (("double-descent",),)
DIABETES, CURVE = sample("diabetes", penalty=Ridge()), sample("polynomial", penalty=Ridge())
LARGE = Scene.of(Sparse(rows=100_000, columns=20), penalty=Ridge())


def cursor(view, by):
    return pulling(
        view, lambda shown: (shown.cursor.plot, (shown.cursor.value, sum(shown.cursor.plot.y_range) / 2)), by
    )


DRAGS = [
    Drag("α, on model size", sample("sparse"), SIZES, ALPHA),
    Drag("α, on model size with 100,000 rows", LARGE, SIZES, ALPHA),
    Drag("the cursor of model size", sample("sparse"), SIZES, cursor("complexity", (400, 0))),
    Drag("α, on double descent", DIABETES, DESCENT, ALPHA),
    Drag("α, on double descent with a curve", CURVE, DESCENT, ALPHA),
    Drag("α, on double descent at 100 rows", with_options(LARGE, "double-descent", held=100), DESCENT, ALPHA),
    Drag("the cursor of double descent", CURVE, DESCENT, cursor("double-descent", (-500, 0))),
    Drag(
        "α, with three criteria and the eigen-directions",
        with_options(DIABETES, "validation", criteria=("aic", "bic", "gcv")),
        (("validation",), ("eigen",)),
        ALPHA,
    ),
]
