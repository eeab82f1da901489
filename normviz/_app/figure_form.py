"""The export dialog's controls for the scene's figure options. They follow from the declarations."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPushButton, QWidget

from normviz._app.session import Session
from normviz._base.text import tr
from normviz._model.allowed import SWITCH, Between, Limits, OneOf, Text
from normviz._model.figure_options import EACH_VIEW, WHOLE_FIGURE, Declaration
from normviz._model.scene import Scene
from normviz._views.catalogue import title_of
from normviz._views.kit.controls import Binding, Choice, Controls, plain_label
from normviz._views.kit.framing import SIDES
from normviz._views.kit.plot import Plot


class FigureForm(QWidget):
    """Each change is an edit of the scene, so it is saved with it and can be undone."""

    refused = Signal(str)

    def __init__(self, session: Session, plot_on_screen: Callable[[str], Plot | None]) -> None:
        super().__init__()
        self._session, self._plot_on_screen = session, plot_on_screen
        self._bare_by_default = False
        self._typing: str | None = None  # the option whose text is being typed
        self._whole, self._each = forms = Controls(form=True), Controls(form=True)
        self.view_box = self._each.add(tr("Axes of"), Choice())
        self.view_box.currentIndexChanged.connect(self._show)
        self._lines: dict[str, QLineEdit] = {}
        self.controls = {
            name: self._control(form, name, declaration)
            for form, declarations in zip(forms, (WHOLE_FIGURE, EACH_VIEW), strict=True)
            for name, declaration in declarations.items()
        }
        self._whole.add("", plain_label(tr("Only the symbol changes: λ is the same number as α."), wrap=True))
        self.zoom_button = self._whole.add("", QPushButton(tr("Take the limits from the screen")))
        self.zoom_button.clicked.connect(self._take_zoom)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(16)
        for form in forms:
            form.edited.connect(session.edit)
            row.addWidget(form, 1)
        session.intention_changed.connect(self._show)

    def offer(self, views: list[str], *, bare_by_default: bool) -> None:
        chosen, self._bare_by_default = self._view, bare_by_default
        self.view_box.offer((view, title_of(view)) for view in views)
        self.view_box.show_value(chosen if chosen in views else next(iter(views), None))
        self._each.setEnabled(bool(views))
        self._show()

    @property
    def _view(self) -> str:
        place = self.view_box.currentIndex()
        return str(self.view_box.values[place]) if place >= 0 else ""

    def _changed(self, scene: Scene, **changes: object) -> Scene:
        return replace(scene, figure=scene.figure.changed(changes, [self._view] if self._view else []))

    def _control(self, form: Controls, name: str, declaration: Declaration) -> QWidget:
        def bound(to_control: Callable[[Any], Any], from_control: Callable[[Any], Any]) -> Binding:
            return Binding(
                lambda scene: to_control(scene.figure.value(name, self._view)),
                lambda scene, value: self._changed(scene, **{name: from_control(value)}),
            )

        label = declaration.label()
        match declaration.allowed:
            case OneOf() if declaration.allowed is SWITCH:
                return form.toggle(label, bound(lambda on: self._bare_by_default if on is None else on, bool))
            case OneOf(values):
                texts = {"alpha": tr("α and w"), "lambda": tr("λ and β")}
                return form.choice(label, [(value, texts[str(value)]) for value in values], bound(str, str))
            case Between(high=high):
                box = form.count(label, 0, int(high), bound(lambda at: at or 0, lambda at: at or None))
                box.setSpecialValueText(tr("all"))
                return box
        line = self._lines[name] = form.add(label, QLineEdit())
        if isinstance(declaration.allowed, Text):
            line.setMaxLength(declaration.allowed.most)
            line.setPlaceholderText(tr("none") if name in WHOLE_FIGURE else tr("the view’s own"))
            line.textEdited.connect(lambda text: self._type(name, text))
            line.editingFinished.connect(self._stop_typing)
        else:
            line.setPlaceholderText(tr("from, to"))
            line.editingFinished.connect(lambda: self._enter_limits(name))
        return line

    def _type(self, name: str, text: str) -> None:
        """All that is typed at one go is one step of undo."""
        joining, self._typing = self._typing == name, name
        self._session.edit(lambda scene: self._changed(scene, **{name: text or None}), joining=joining)

    def _stop_typing(self) -> None:
        self._typing = None

    def _enter_limits(self, name: str) -> None:
        line = self._lines[name]
        if not line.isModified():
            return
        text = line.text().replace("−", "-")
        try:
            limits = tuple(float(part) for part in re.split(r"[\s,;，]+", text) if part) or None
        except ValueError:
            limits = ()
        if limits is None or limits in Limits():
            line.setModified(False)
            self._session.edit(lambda scene: self._changed(scene, **{name: limits}))
        self.refused.emit(
            ""
            if not line.isModified()
            else tr("Limits must be {allowed}, such as 0.1, 20.").format(allowed=Limits())
        )

    def _take_zoom(self) -> None:
        if (plot := self._plot_on_screen(self._view)) is None:
            return
        changes: dict[str, object] = {}
        for name, side, window, zoomed in zip(("xlim", "ylim"), SIDES, plot.window, plot.zoomed, strict=True):
            ends = [10**end if plot.axes[side].log else end for end in window]
            rounded = (tuple(float(f"{end:.{digits}g}") for end in ends) for digits in range(3, 18))
            near = (
                each
                for each in rounded
                if abs(each[0] - ends[0]) + abs(each[1] - ends[1]) < (ends[1] - ends[0]) / 100
            )
            changes[name] = next(near, None) if zoomed else None
        self._session.edit(lambda scene: self._changed(scene, **changes))

    def _show(self) -> None:
        if not self.isVisible():
            return
        scene = self._session.intended
        for form in (self._whole, self._each):
            form.show_scene(scene)
        for name, line in self._lines.items():
            value = scene.figure.value(name, self._view)
            text = ", ".join(f"{end:.15g}" for end in value) if isinstance(value, tuple) else value or ""
            if text != line.text():
                line.setText(text)
        self.zoom_button.setEnabled(self._plot_on_screen(self._view) is not None)
