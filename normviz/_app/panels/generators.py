"""The controls of data made to order."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QVBoxLayout, QWidget

from normviz._app.session import Session
from normviz._base.text import tr
from normviz._data.generators import (
    MAX_LEVELS,
    MAX_LIKENESS,
    Categories,
    Counts,
    Decoy,
    Outliers,
    Polynomial,
    Sparse,
    TwoClass,
)
from normviz._data.limits import MAX_COLUMNS, MAX_ROWS
from normviz._data.sandbox import MOST_STRETCH, REACH, Sandbox
from normviz._model.scene import AlphaRule, Scene
from normviz._views.kit.controls import Binding, Controls, dial_between

_MOST_SEEDS = 999_999


def _setting(name: str) -> Binding:
    def write(scene: Scene, value: Any) -> Scene:
        origin: Any = scene.subject.origin
        changes = {name: value}
        if isinstance(origin, Sandbox):
            return scene.with_sandbox(**changes)
        if name == "columns":
            changes["relevant"] = min(origin.relevant, value)
        if name in ("columns", "irrelevant", "levels"):  # the selection may name columns that go
            scene = scene.with_selection(target=None, drop=(), keep=None, weights=None, factors=())
        if name == "classes":
            scene = scene.with_every_model(loss=None, alpha=AlphaRule.DEFAULT)
        return scene.with_subject(source=replace(origin, **changes))

    return Binding(lambda scene: getattr(scene.subject.origin, name), write)


def _sparse(controls: Controls) -> None:
    controls.count(tr("Columns"), 1, MAX_COLUMNS, _setting("columns"))
    controls.count(tr("That matter"), 0, MAX_COLUMNS, _setting("relevant"))
    controls.dial(tr("Correlation"), dial_between(0, 0.99), _setting("correlation"))
    controls.dial(tr("Noise"), dial_between(0, 10), _setting("noise"))
    controls.toggle(tr("Two classes"), _setting("classes"))


def _polynomial(controls: Controls) -> None:
    controls.dial(tr("Noise"), dial_between(0, 1), _setting("noise"))


def _two_class(controls: Controls) -> None:
    shapes = [("blobs", tr("blobs")), ("moons", tr("moons")), ("rings", tr("rings"))]
    controls.choice(tr("Shape"), shapes, _setting("shape"))
    controls.dial(tr("Spread"), dial_between(0, 1.5), _setting("spread"))


def _decoy(controls: Controls) -> None:
    controls.dial(tr("Correlation"), dial_between(0, MAX_LIKENESS), _setting("correlation"))
    controls.dial(tr("Noise"), dial_between(0, 10), _setting("noise"))


def _categories(controls: Controls) -> None:
    controls.count(tr("Categories"), 1, MAX_COLUMNS, _setting("columns"))
    controls.count(tr("That matter"), 0, MAX_COLUMNS, _setting("relevant"))
    controls.count(tr("Levels"), 2, MAX_LEVELS, _setting("levels"))
    controls.dial(tr("Noise"), dial_between(0, 10), _setting("noise"))


def _counts(controls: Controls) -> None:
    controls.count(tr("Irrelevant columns"), 0, MAX_COLUMNS, _setting("irrelevant"))
    controls.dial(tr("Most exposure"), dial_between(1, 30, log=True), _setting("exposure"))


def _outliers(controls: Controls) -> None:
    controls.count(tr("Outliers"), 0, MAX_ROWS, _setting("outliers"))
    controls.dial(tr("Distance"), dial_between(0, 20), _setting("distance"))
    controls.dial(tr("Noise"), dial_between(0, 1), _setting("noise"))


def _sandbox(controls: Controls) -> None:
    for label, name, dial in (
        ("w₁*", "x", dial_between(-REACH, REACH)),
        ("w₂*", "y", dial_between(-REACH, REACH)),
        (tr("Angle"), "angle", dial_between(0, 180)),
        (tr("Stretch"), "stretch", dial_between(1, MOST_STRETCH, log=True)),
    ):
        controls.dial(label, dial, _setting(name))


_FORMS: dict[type, Callable[[Controls], None]] = {
    Sparse: _sparse,
    Polynomial: _polynomial,
    TwoClass: _two_class,
    Decoy: _decoy,
    Categories: _categories,
    Counts: _counts,
    Outliers: _outliers,
    Sandbox: _sandbox,
}


class GeneratorControls(QWidget):
    """Shows the form of whichever generator made the data, or nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.forms: dict[type, Controls] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        session.setup_changed.connect(self._show_intention)

    def _show_intention(self) -> None:
        scene = self._session.intended
        kind = type(scene.subject.origin)
        if kind in _FORMS and kind not in self.forms:
            self.forms[kind] = form = Controls(form=True)
            form.edited.connect(self._session.edit)
            if kind is not Sandbox:
                form.count(tr("Rows"), 2, MAX_ROWS, _setting("rows"))
            _FORMS[kind](form)
            if kind is not Sandbox:
                form.count(tr("Seed"), 0, _MOST_SEEDS, _setting("seed"))
            self._column.addWidget(form)
        for other, form in self.forms.items():
            form.setVisible(other is kind)
        if kind in self.forms:
            self.forms[kind].show_scene(scene)
