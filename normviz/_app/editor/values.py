"""The named values that the slide in hand has, and the list to pick one from."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from normviz._app.tasks import Tasks
from normviz._app.worker import Worker
from normviz._base.errors import NormvizError
from normviz._base.text import number, tr
from normviz._data.table import folded
from normviz._model.instances import view_of
from normviz._model.model_values import VALIDATED
from normviz._model.scene import Scene
from normviz._model.slides import Arrangement, Slide, views_in
from normviz._model.task import Task, computed
from normviz._model.view_options import VIEW_OPTIONS
from normviz._views.kit.controls import configured, plain_label, plain_tip
from normviz._views.named_values import every_value
from normviz._views.narration import NOW

_MOST_LISTED = 300  # a wide table has thousands of coefficients
_FEW_FEATURES = 12  # whose coefficients are listed before the views' values


class OfferedValues(QObject):
    changed = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self.found: dict[str, float | None] = {}  # None: computed only once it is used
        self.tasks = Tasks(worker, quiet=True)
        self._of: tuple[Scene, Arrangement] | None = None

    def look_at(self, slide: Slide | None) -> None:
        if (of := None if slide is None else (slide.scene, slide.views)) != self._of:
            self._of, self.found = of, {}
            self.tasks.cancel_all()
            self.changed.emit()
            if slide is not None:
                self.tasks.start(self._gathered(slide), lambda _: self.changed.emit())

    def _gathered(self, slide: Slide) -> Task[None]:
        """A view at a time, so that one that is slow or has no picture holds no other back."""
        for views in ([], *([view] for view in views_in(slide.views))):
            with suppress(NormvizError):
                found = yield from computed(every_value(slide.scene, views))
                self.found |= {name: value for name, value in found.items() if not _is_switch(name)}
                if not slide.scene.is_signal:
                    self.found[VALIDATED] = None
                self.changed.emit()


def _is_switch(name: str) -> bool:
    """A view's tick reads as 0 or 1, which would only clutter the list."""
    view, _, option = name.partition(".")
    return isinstance(getattr(VIEW_OPTIONS.get(view_of(view)), option, None), bool)


def _meanings() -> dict[str, str]:
    """Of the names that do not speak for themselves."""
    return {
        "alpha": "α",
        "rows": tr("training rows"),
        "features": tr("number of features"),
        "selected": tr("non-zero coefficients"),
        "zeros": tr("zero coefficients"),
        "loss": tr("training loss"),
        "penalty": tr("value of the penalty"),
        "objective": tr("loss plus penalty"),
        "l1_norm": tr("L1 norm of the coefficients"),
        "l2_norm": tr("L2 norm of the coefficients"),
        "degrees_of_freedom": tr("degrees of freedom"),
        "training_rmse": tr("RMSE on the training rows"),
        "training_r2": tr("R² on the training rows"),
        VALIDATED: tr("cross-validated error"),
        "relevant": tr("features that matter"),
        "true_positives": tr("relevant ones selected"),
        "false_positives": tr("irrelevant ones selected"),
    }


class ValuePicker(QFrame):
    """Pops up beneath `opener`. For a text it offers `live` values too, which follow the scene."""

    def __init__(
        self, opener: QWidget, values: OfferedValues, use: Callable[[str], object], *, live: bool
    ) -> None:
        super().__init__(opener, Qt.WindowType.Popup)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._values, self._use = values, use
        self.search = configured(
            QLineEdit(), placeholderText=tr("Find a value"), accessibleName=tr("Find a value")
        )
        self.list = configured(QTreeWidget(), rootIsDecorated=False, uniformRowHeights=True)
        self.list.setHeaderLabels([tr("name"), tr("on this slide"), tr("meaning")])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.live_box = QCheckBox(tr("Keep it up to date as the scene is dragged"), self)
        configured(self.live_box, checked=live, visible=live)
        self._note = configured(plain_label(), objectName="note")
        column = QVBoxLayout(self)
        for part in (self.search, self.live_box, self.list, self._note):
            column.addWidget(part)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(lambda: self._pick(self.list.topLevelItem(0)))
        self.list.itemClicked.connect(self._pick)
        self.list.itemActivated.connect(self._pick)
        values.changed.connect(self._fill)
        self._fill()
        self.resize(30 * self.fontMetrics().height(), 23 * self.fontMetrics().height())
        corner, room = opener.mapToGlobal(QPoint(0, opener.height())), opener.screen().availableGeometry()
        self.move(
            min(corner.x(), room.right() - self.width()), min(corner.y(), room.bottom() - self.height())
        )
        self.show()
        self.search.setFocus()

    def _fill(self) -> None:
        sought, meanings, found = folded(self.search.text()), _meanings(), self._values.found
        names = [name for name in found if sought in folded(f"{name} {meanings.get(name, '')}")]
        is_wide = sum("coef[" in name for name in names) > _FEW_FEATURES
        names.sort(key=lambda name: (folded(name) != sought, "coef[" in name and is_wide, "." in name))
        self.list.clear()
        for name in names[:_MOST_LISTED]:
            value = found[name]
            shown = "…" if value is None else f"{value:,}" if isinstance(value, int) else number(value)
            QTreeWidgetItem(self.list, [name, shown, meanings.get(name, "")]).setToolTip(0, plain_tip(name))
        more = tr("Type to find the other {count:,}.").format(count=len(names) - _MOST_LISTED)
        note = tr("Computing…") if self._values.tasks.busy else more * (len(names) > _MOST_LISTED)
        configured(self._note, text=note, visible=bool(note))

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and self.isVisible():
            self.close()
            self._use(NOW * self.live_box.isChecked() + item.text(0))
