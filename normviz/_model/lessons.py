"""The guided lessons, from `resources/lessons`. docs/architecture.md describes the files."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from normviz._base.errors import NormvizError
from normviz._base.resources import resource
from normviz._base.text import tr
from normviz._data.dataset import Selection
from normviz._data.samples import SAMPLES
from normviz._engine.losses import LOSSES, make_loss
from normviz._engine.parameters import parameter_names
from normviz._engine.penalties import PENALTIES, make_penalty
from normviz._model.scene import AlphaRule, Model, Scene
from normviz._model.slides import Slide
from normviz._model.subject import TableSubject


@dataclass(frozen=True)
class Step:
    """The slide's caption is English, with places for numbers. A `question` is answered by the next step."""

    slide: Slide
    formula: str = ""
    question: bool = False


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    steps: tuple[Step, ...]


@cache
def lessons() -> dict[str, Lesson]:
    found = {}
    for file in sorted(resource("lessons").glob("*.toml")):
        id, written = file.stem.partition("-")[2], tomllib.loads(file.read_text(encoding="utf-8"))
        settings: dict[str, Any] = {}
        steps = []
        for step in written["steps"]:
            # A step changes the scene before it, unless it names new data.
            settings = ({} if "sample" in step else settings) | step
            slide = Slide(_scene(settings), _frozen(settings["views"]), " ".join(step["text"].split()))
            steps.append(Step(slide, step.get("formula", ""), step.get("question", False)))
        found[id] = Lesson(id, written["title"], tuple(steps))
    return found


def find_lessons(id: str) -> list[Lesson]:
    if id != "all" and id not in lessons():
        raise NormvizError(
            tr("There is no lesson “{name}”. The lessons are: {known}.").format(
                name=id, known=", ".join(lessons())
            )
        )
    return [lesson for lesson in lessons().values() if id in ("all", lesson.id)]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _scene(settings: dict[str, Any]) -> Scene:
    source: Any = SAMPLES[settings["sample"]]
    alpha = settings.get("alpha", "default")
    subject = TableSubject(
        replace(source, **settings.get("made", {})),
        Selection(
            keep=_frozen(settings.get("keep")),
            test_share=settings.get("test_share", 0.0),
            weights=settings.get("weights"),
            offset=settings.get("offset"),
            factors=tuple(settings.get("factors", {}).items()),
        ),
        fold_seed=settings.get("fold_seed", 0),
        pair=_frozen(settings.get("pair", settings.get("keep"))),
        picked=settings.get("picked"),
    )
    of_loss, of_penalty = (
        {name: settings.get(name) for name in parameter_names(kinds)} for kinds in (LOSSES, PENALTIES)
    )
    model = Model(
        loss=make_loss(settings["loss"], **of_loss) if "loss" in settings else None,
        standardize=settings.get("standardize", True),
        penalty=make_penalty(settings.get("penalty", "lasso"), **of_penalty),
        alpha=AlphaRule(alpha) if isinstance(alpha, str) else float(alpha),
    )
    options = frozenset(
        (instance, name, _frozen(value))
        for instance, options in settings.get("options", {}).items()
        for name, value in options.items()
    )
    scene = Scene(subject, (model,), options=options)
    for id in settings.get("compare", ()):
        scene = scene.with_added_model(make_penalty(id, **of_penalty))
    return scene
