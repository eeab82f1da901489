"""Ticks for the controls that a slide offers as it plays."""

from functools import cache

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from normviz._base.text import language, tr
from normviz._model.instances import view_of
from normviz._model.slides import Slide, views_in
from normviz._views.catalogue import kind_of, title_of
from normviz._views.kit.controls import plain_label
from normviz._views.kit.theme import LIGHT

_INDENT = 22


def _panel_titles() -> dict[str, str]:
    return {
        "alpha": tr("α slider"),
        "penalty": tr("The choice of penalty"),
        "parameters": tr("Other parameters, such as γ or δ"),
        "loss": tr("The choice of loss"),
        "models": tr("The models side by side"),
        "data": tr("The data panel"),
    }


@cache
def _option_labels(view: str, _language: str) -> dict[str, str]:
    made = kind_of(view)(LIGHT)
    labels = made.controls.labels
    made.dispose()
    return labels


class ControlsForm(QWidget):
    edited = Signal(object)  # a slide's `controls`

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QCheckBox] = {}
        self._views: list[str] = []
        self._listed: list[str] | None = None  # the views that have boxes
        self._ticked: tuple[str, ...] = ()
        self.all_box = QCheckBox(tr("All controls"))
        self.all_box.clicked.connect(self._report)
        self._list = QWidget()
        self._column = QVBoxLayout(self)
        self._column.addWidget(plain_label(tr("Beside the figure, this slide offers:")))
        self._column.addWidget(self.all_box)
        self._column.addWidget(self._list)
        self._column.addStretch(1)

    def show_slide(self, slide: Slide) -> None:
        self._views = views_in(slide.views)
        self._ticked = ("alpha",) if slide.controls is None else slide.controls
        self.all_box.setChecked(slide.controls is None)
        if self.isVisible():
            self._show_ticks()

    def showEvent(self, event: QShowEvent) -> None:
        """Not sooner, since each view must be built to learn its controls."""
        self._show_ticks()

    def _list_controls(self) -> None:
        titles = _panel_titles()
        for view in self._views:
            titles[view] = tr("All controls of “{view}”").format(view=title_of(view))
            titles |= {
                f"{view}.{name}": text for name, text in _option_labels(view_of(view), language()).items()
            }
        old, self._list, self._listed, self.boxes = self._list, QWidget(), self._views, {}
        column = QVBoxLayout(self._list)
        column.setContentsMargins(0, 0, 0, 0)
        for control, title in titles.items():
            self.boxes[control] = box = QCheckBox(title)
            box.clicked.connect(lambda _=False, control=control: self._switch(control))
            row = QHBoxLayout()
            row.addSpacing(_INDENT * (1 + ("." in control)))
            row.addWidget(box)
            column.addLayout(row)
        self._column.replaceWidget(old, self._list)
        old.hide()
        old.deleteLater()

    def _show_ticks(self) -> None:
        if self._listed != self._views:
            self._list_controls()
        for control, box in self.boxes.items():
            view, _, option = control.partition(".")
            is_implied = self.all_box.isChecked() or (bool(option) and view in self._ticked)
            box.setChecked(is_implied or control in self._ticked)
            box.setEnabled(not is_implied)

    def _switch(self, control: str) -> None:
        self._ticked = tuple(each for each in self.boxes if (each in self._ticked) != (each == control))
        self._report()

    def _report(self) -> None:
        self._show_ticks()
        self.edited.emit(None if self.all_box.isChecked() else self._ticked)
