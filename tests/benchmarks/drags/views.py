"""What can be dragged in each view."""

from normviz._engine.penalties import Lp, Ridge
from tests.benchmarks.frames import ALPHA, Drag, pulling, sliding
from tests.views.showing import sample, with_options

SANDBOX, TWO = sample("sandbox"), sample("diabetes", ("bmi", "s4"))
P = sliding(lambda driver: driver.window.penalty_panel.p_dial.slider)
GEOMETRY, NORMS = (("contour",), ("path", "coefficients")), (("ball",), ("min-norm",))
PRIORS, DECAY = (("shrinkage",), ("prior",)), (("descent",), ("eigen",))


def handle(view, name, part=0, by=(-120, 90)):
    def place(shown):
        grip = getattr(shown if hasattr(shown, name) else shown.panels[0], name)
        return grip.plot, grip.points[part]

    return pulling(view, place, by)


def layered(scene, *layers):
    return with_options(scene, "contour", layers=layers)


DRAGS = [
    Drag("the sandbox’s optimum", SANDBOX, GEOMETRY, handle("contour", "sandbox")),
    Drag(
        "the sandbox’s ellipse, with the corner map",
        layered(SANDBOX, "corners"),
        GEOMETRY,
        handle("contour", "sandbox", 1, (-80, 120)),
    ),
    Drag("the ball’s edge", TWO, GEOMETRY, handle("contour", "edge", by=(150, 0))),
    Drag(
        "α, with the objective’s contours and the gradients",
        layered(TWO, "objective", "gradients"),
        GEOMETRY,
        ALPHA,
    ),
    Drag(
        "α, with the corner map at p = 0.5",
        layered(sample("sandbox", penalty=Lp(0.5)), "corners"),
        GEOMETRY,
        ALPHA,
    ),
    Drag("α, with two contours side by side", TWO.with_added_model(Ridge()), GEOMETRY, ALPHA),
    Drag("α, on logistic contours", sample("breast-cancer"), GEOMETRY, ALPHA),
    Drag("p, on two columns", TWO, GEOMETRY, P),
    Drag("p, on the 3-D ball", with_options(TWO, "ball", solid=True), NORMS, P),
    Drag(
        "turning six 3-D balls",
        with_options(TWO, "ball", solid=True, row=True),
        NORMS,
        pulling("ball", lambda view: (view.row[0].plot, (0, 0)), (90, 40)),
    ),
    Drag(
        "a point of the distance",
        TWO,
        NORMS,
        pulling("ball", lambda view: (view.distances.plot, view.distances.ends.points[1]), (-300, 300)),
    ),
    Drag("the line of min-norm", TWO, NORMS, handle("min-norm", "ends", 1)),
    Drag("the input of shrinkage", TWO, PRIORS, handle("shrinkage", "input")),
    Drag(
        "the start of descent",
        sample("diabetes", penalty=Ridge()),
        DECAY,
        handle("descent", "start", by=(200, 200)),
    ),
    Drag(
        "a data point", sample("polynomial"), (("fit",), ("path",)), handle("fit", "handles", 3, (20, -150))
    ),
]
