"""The view of a restoration, and what the mouse does in it."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.inverse.regularisers import steps_at
from normviz._model.scene import Scene
from normviz._model.subject import SignalSubject
from normviz._model.view_options import RestoreOptions
from normviz._views.kit.controls import Binding, option
from normviz._views.kit.player import Player
from normviz._views.kit.theme import Theme
from normviz._views.restore.curves import Curves
from normviz._views.restore.gallery import Gallery
from normviz._views.restore.picture import RestorePicture, restore_request, restore_rows
from normviz._views.restore.strokes import erased, redrawn
from normviz._views.view import View

_MOST_STEPS = 10**7
# Iteration slows down as it goes, so a run takes ever longer strides.
_RUN = np.unique(np.geomspace(1, 20_000, 70).round())


def _steps(scene: Scene) -> int:
    return int(min(steps_at(scene.alpha), _MOST_STEPS)) if isinstance(scene.alpha, float) else 1


def _at_step(scene: Scene, step: float) -> Scene:
    return scene.with_model(alpha=1 / float(step))


class RestoreView(View[RestorePicture]):
    id = "restore"
    subject = SignalSubject
    request = staticmethod(restore_request)
    as_rows = staticmethod(restore_rows)

    @staticmethod
    def title() -> str:
        return tr("Restoration")

    @staticmethod
    def run_frames(scene: Scene, picture: RestorePicture) -> list[Scene]:
        return [_at_step(scene, step) for step in _RUN] if picture.counts_steps else []

    @staticmethod
    def named_values(picture: RestorePicture) -> Mapping[str, float]:
        x = picture.restored[picture.current].x
        return {"jumps": int(np.count_nonzero(np.diff(x)))} if x.ndim == 1 else {}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.gallery, self.curves = Gallery(self.figure), Curves(self.figure)
        for plot in (*self.gallery.plots, *self.curves.plots):
            plot.swept.connect(self._stroke)
            plot.clicked.connect(self._click)
        self.gallery.line_handles.moved.connect(self._move_line)
        self.gallery.focus_handle.moved.connect(lambda _, point: self._move_focus(point))

        controls, tool = self.controls, option(RestoreOptions, "tool")
        tools = [("look", tr("look around")), ("erase", tr("erase")), ("draw", tr("redraw"))]
        self.signal_tool = controls.choice(tr("Drag to"), tools, tool)
        on_picture = Binding(
            lambda scene: tool.read(scene).replace("draw", "look"), tool.write, name=tool.name
        )
        self.picture_tool = controls.choice(tr("Drag to"), tools[:2], on_picture)
        layers = [("magnifier", tr("Magnifier")), ("profile", tr("Profile")), ("error", tr("Error"))]
        self.layers = controls.menu(tr("Show"), layers, option(RestoreOptions, "layers"))
        panels = [("truth", tr("Truth")), ("data", tr("Data")), ("restorations", tr("Restoration"))]
        controls.menu(tr("Panels"), panels, option(RestoreOptions, "panels"))
        self.step_box = controls.count(tr("Iteration"), 1, _MOST_STEPS, Binding(_steps, _at_step))
        run = Binding(
            lambda scene: int(np.searchsorted(_RUN, _steps(scene), "right")) - 1,
            lambda scene, place: _at_step(scene, _RUN[int(place)]),
        )
        self.player = self.add_player(Player(tr("▶ Run"), run, 1, len(_RUN) - 1, 130))
        for control in (self.signal_tool, self.step_box, self.player):
            controls.offer(control, False)

    def draw(self, picture: RestorePicture) -> None:
        is_picture, tool = picture.observed.data.ndim == 2, picture.options.tool
        for control, applies in (
            (self.picture_tool, is_picture),
            (self.signal_tool, not is_picture),
            (self.step_box, picture.counts_steps),
            (self.player, picture.counts_steps),
        ):
            self.controls.offer(control, applies)
        for name, action in self.layers.items():
            action.setEnabled(picture.observed.truth is not None if name == "error" else is_picture)
        self.figure.sentence.set(picture.sentence)
        part = self.gallery if is_picture else self.curves
        for plot in part.plots:
            plot.sweeps = tool == "erase" or (tool == "draw" and not is_picture)
            plot.mouse_shape = Qt.CursorShape.CrossCursor if plot.sweeps else Qt.CursorShape.ArrowCursor
        part.draw(picture)

    def _click(self, point: Floats) -> None:
        if (picture := self.picture) is not None:
            is_looking = picture.observed.data.ndim == 2 and picture.options.tool != "erase"
            self._move_focus(point) if is_looking else self._stroke(point, point)

    def _stroke(self, start: Floats, end: Floats) -> None:
        if (picture := self.picture) is None:
            return
        shape, ends = picture.observed.data.shape, np.array([start, end])
        if picture.options.tool == "erase":
            ends = ends[:, :1] - 1 if len(shape) == 1 else ends[:, ::-1] * (-1, 1) + (shape[0] - 0.5, -0.5)
            self.edited.emit(partial(erased, shape=shape, start=ends[0], end=ends[1]))
        elif picture.options.tool == "draw" and len(shape) == 1 and not picture.shows_errors:
            ends[:, 0] -= 1
            ends[:, 1] = np.clip(ends[:, 1], *self.curves.plots[0].y_range)
            self.edited.emit(partial(redrawn, length=shape[0], start=ends[0], end=ends[1]))

    def _shares(self, point: Floats) -> Floats:
        return np.asarray(np.clip(point / self.gallery.panels[0].raster.values.shape[::-1], 0, 1))

    def _move_focus(self, point: Floats) -> None:
        if self.picture is not None and "magnifier" in self.picture.options.layers:
            self.set_options(RestoreOptions, focus=tuple(self._shares(point).round(4).tolist()))

    def _move_line(self, part: int, point: Floats) -> None:
        to = self._shares(point)

        def edit(scene: Scene) -> Scene:
            ends = np.reshape(scene.options_of(RestoreOptions).line, (2, 2)).astype(float)
            if part < 2:
                ends[part] = to
            else:
                ends += np.clip(to - ends.mean(axis=0), -ends.min(axis=0), 1 - ends.max(axis=0))
            return scene.with_options(RestoreOptions, line=tuple(np.abs(ends).round(4).ravel().tolist()))

        self.edited.emit(edit)
