"""The scene's α as other tools and books would write it, to read or to type in."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QScrollArea, QVBoxLayout, QWidget

from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.conventions import Convention, conventions
from normviz._engine.inputs import as_alpha
from normviz._model.alpha_text import parse_alpha
from normviz._model.request import request
from normviz._model.scene import Scene
from normviz._views.kit.controls import configured, plain_label

_MOST = 5


class ConventionsPanel(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self._session = session
        self.conventions: list[Convention] = []
        self._subscription = Subscription(
            session.worker, lambda queries: request(conventions, queries.problem, queries.scene.penalty)
        )
        self._subscription.delivered.connect(self._show_conventions)
        self._subscription.failed.connect(lambda _: self._show_conventions([]))
        session.changed.connect(self._follow)
        content = QWidget()
        self.setWidget(content)
        column = QVBoxLayout(content)
        column.setSpacing(2)
        self.note = configured(plain_label(wrap=True), objectName="note")
        column.addWidget(self.note)
        self.labels, self.boxes = (
            [plain_label(wrap=True) for _ in range(_MOST)],
            [QLineEdit() for _ in range(_MOST)],
        )
        for place, (label, box) in enumerate(zip(self.labels, self.boxes, strict=True)):
            box.editingFinished.connect(lambda place=place: self._take_typed(place))
            box.hide()
            column.addSpacing(4)
            column.addWidget(label)
            column.addWidget(box)
        column.addStretch()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._session.worker.submit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._subscription.follow(None)

    def _follow(self) -> None:
        if self.isVisible():
            self._subscription.follow(self._session.scene)
            self._show_values()

    def _show_conventions(self, found: list[Convention]) -> None:
        self.conventions = found
        self.note.setText(
            tr("Give the tool the columns as they are penalised here. Type in any box to set α.")
            if found
            else tr("No setting of scikit-learn or glmnet is known to give this fit from the same data.")
        )
        for place, (label, box) in enumerate(zip(self.labels, self.boxes, strict=True)):
            for widget in (label, box):
                widget.setVisible(place < len(found))
        for label, box, each in zip(self.labels, self.boxes, found, strict=False):
            label.setText(f"{each.tool}: {each.parameter}" + (f"  ({each.note})" if each.note else ""))
            box.setAccessibleName(label.text())
        self._show_values()

    def _show_values(self) -> None:
        alpha = self._session.scene.alpha if self._session.scene else None
        for box, each in zip(self.boxes, self.conventions, strict=False):
            if isinstance(alpha, float) and not (box.isModified() and box.hasFocus()):
                box.setText(f"{each.from_alpha(alpha):.8g}")

    def _take_typed(self, place: int) -> None:
        box = self.boxes[place]
        if box.isModified() and place < len(self.conventions):
            text, convention = box.text(), self.conventions[place]
            box.setModified(False)

            def edit(scene: Scene) -> Scene:
                if not self._subscription.shows_problem_of(scene):
                    raise NormvizError(tr("That box was still for the last model. Type the value again."))
                return scene.with_model(alpha=as_alpha(convention.to_alpha(parse_alpha(text))))

            self._session.edit(edit, check=True)
            self._show_values()
