"""The views that train something."""

from normviz._data.generators import Sparse, TwoClass
from normviz._engine.penalties import Lasso, Ridge
from normviz._model.scene import Scene
from tests.benchmarks.frames import ALPHA, Drag, pulling, sliding
from tests.views.showing import sample, with_options

NETWORK, NOISE, DESCENT = (("network",),), (("noise",),), (("descent",),)
RINGS, DIABETES = Scene.of(TwoClass(shape="rings"), penalty=Ridge()), sample("diabetes", penalty=Ridge())
THREE = with_options(RINGS, "network", regularisers=("penalty", "dropout", "average"))
WIDE = with_options(Scene.of(Sparse(rows=20, columns=50)), "descent", race="least-norm")


def cursor(view):
    def place(shown):
        grip = shown.timeline.cursor
        return grip.plot, (grip.value, sum(grip.plot.y_range) / 2)

    return pulling(view, place, (-500, 0))


DRAGS = [
    Drag("α, on the network", sample("two-class", penalty=Ridge()), NETWORK, ALPHA),
    Drag("α, on a network beside two others", THREE, NETWORK, ALPHA),
    Drag("α, on two linked networks", RINGS.with_added_model(Lasso()), NETWORK, ALPHA),
    Drag("the epoch of three networks", THREE, NETWORK, cursor("network")),
    Drag(
        "the dropout rate of a network",
        THREE,
        NETWORK,
        sliding(lambda driver: driver.view("network").own_controls["dropout"].slider),
    ),
    Drag("α, on noise", DIABETES, NOISE, ALPHA),
    Drag("α, on noise with 100 columns", sample("sparse", penalty=Ridge()), NOISE, ALPHA),
    Drag("the step of noise", DIABETES, NOISE, cursor("noise")),
    Drag(
        "α, on coordinate descent",
        with_options(sample("diabetes"), "descent", race="coordinate"),
        DESCENT,
        ALPHA,
    ),
    Drag(
        "the start of descent to the least norm",
        WIDE,
        DESCENT,
        pulling("descent", lambda view: (view.least_norm.plane, view.least_norm.start.points[0]), (200, 200)),
    ),
]
