"""Make the manual's pictures and those of the app's gallery, from the app itself.

python -m docs.make_pictures [film|views|topics]...
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageQt

from normviz._app.application import start_qt
from normviz._app.gallery import PICTURE
from normviz._base.resources import resource
from normviz._base.text import LANGUAGES, set_language
from normviz._data.generators import TwoClass
from normviz._engine.penalties import L0, Ridge
from normviz._model.destination import Destination
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import AlphaRule, Scene, opening_scene
from normviz._model.task import run_task
from normviz._model.topics import topics
from normviz._views.export.page import Page
from normviz._views.export.tasks import save_figure
from tests.app.driver import Driver, keep_settings_in, wait_until
from tests.views.showing import sample, signal, with_options

FOLDER = Path(__file__).with_name("pictures")
PAGE = Page(8, 5.4, dpi=110)
# The view and panel on a topic's card, where the whole of its first view would be too much.
ON_CARDS = {
    "norms": ("min-norm", 1),
    "priors": ("prior", 1),
    "weight-decay": ("descent", 1),
    "model-selection": ("validation", None),
    "model-size": ("complexity", 1),
    "double-descent": ("double-descent", 1),
    "stability": ("resample", 1),
    "network": ("network", 2),
    "noise": ("noise", 1),
    "filters": ("filters", 1),
}


def view_scenes() -> dict[str, Scene]:
    diabetes, curve = sample("diabetes", alpha=3.0), sample("polynomial", penalty=Ridge(), alpha=1e-3)
    two_columns = opening_scene().with_model(penalty=Ridge(), alpha=1.0)
    both = opening_scene().with_added_model(Ridge())
    return {
        "contour": both,
        "path": diabetes,
        "coefficients": diabetes,
        "validation": sample("sparse", alpha=AlphaRule.ONE_SE),
        "fit": curve,
        "ball": with_options(diabetes, "ball", row=True, solid=True),
        "min-norm": diabetes,
        "phase-transition": with_options(diabetes, "phase-transition", unknowns=200),
        "sensing": diabetes,
        "shrinkage": both.with_added_model(L0()),
        "prior": both,
        "eigen": sample("diabetes", penalty=Ridge(), alpha=0.5),
        "descent": with_options(two_columns, "descent", step=1),
        "noise": sample("diabetes", penalty=Ridge(), alpha=1.0),
        "network": with_options(
            Scene.of(TwoClass(shape="rings"), penalty=Ridge(), alpha=0.01),
            "network",
            regularisers=("penalty", "none", "dropout"),
        ),
        "resample": curve,
        "complexity": sample("sparse"),
        "double-descent": sample("polynomial", penalty=Ridge(), alpha=0.003),
        "restore": signal("camera", alpha=6e-4),
        "filters": signal("camera", "ridge"),
        "l-curve": signal("camera", "smooth"),
    }


def shrink(file: Path) -> None:
    if file.stem == "restore":  # a photograph's greys leave no room in a palette for the lines' colours
        return
    with Image.open(file) as picture:
        picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(file, optimize=True)


def make_film() -> None:
    """The real window as α is moved, and again with ridge beside the lasso."""
    frames, milliseconds = [], []

    def shoot(*alphas: float) -> None:
        for alpha in alphas:
            driver.edit(lambda scene, alpha=alpha: scene.with_model(alpha=float(alpha)))
            driver.rest()
            wait_until(driver.window.progress.isHidden)
            frames.append(ImageQt.fromqpixmap(driver.window.grab()).convert("RGB"))
            milliseconds.append(110)
        milliseconds[-1] = 1400

    with tempfile.TemporaryDirectory() as settings:
        keep_settings_in(settings)
        driver = Driver(size=(1280, 720))
        shoot(29)
        shoot(*np.linspace(27, 3, 13))
        shoot(*np.linspace(5, 29, 13))
        driver.edit(lambda scene: replace(scene.with_added_model(Ridge()), current=0))
        driver.layout.show_views((("contour",),))
        shoot(29)
        shoot(*np.linspace(27, 7, 11))
        shoot(*np.linspace(9, 29, 11))
        driver.close()
    # One palette for all, so that a frame is stored as its difference from the last.
    both = Image.fromarray(np.vstack([frames[0], frames[-1]]))
    palette = both.quantize(255)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    first.save(FOLDER / "film.gif", save_all=True, append_images=rest, duration=milliseconds, loop=0)


def make_views() -> None:
    for view, scene in view_scenes().items():
        run_task(save_figure(Evaluator()(resolve(scene)), [view], PAGE, Destination(FOLDER / f"{view}.png")))
        shrink(FOLDER / f"{view}.png")


def make_topics() -> None:
    """At twice a card's size for a sharp screen."""
    page = Page(PICTURE.width() / 40, PICTURE.height() / 40, dpi=80)
    for code in LANGUAGES:
        set_language(code)
        evaluate = Evaluator()  # its results hold words
        for topic in topics().values():
            scene = evaluate(resolve(topic.example.scene))
            view, panel = ON_CARDS.get(topic.id, (topic.example.views[0][0], None))
            scene = replace(scene, figure=scene.figure.changed({"bare": True, "panel": panel}, [view]))
            file = resource("gallery") / f"{topic.id}.{code}.png"
            run_task(save_figure(scene, [view], page, Destination(file)), evaluate)
            shrink(file)
    set_language("en")


if __name__ == "__main__":
    start_qt(headless=True)
    makers = {"film": make_film, "views": make_views, "topics": make_topics}
    for name in sys.argv[1:] or makers:
        makers[name]()
