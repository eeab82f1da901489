"""The dialog that exports figures and films."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence, QPixmap, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDoubleSpinBox,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from normviz._app.dialogs import ask_where_to_save
from normviz._app.dock_layout import DockLayout
from normviz._app.figure_form import FigureForm
from normviz._app.session import Session
from normviz._app.tasks import Tasks
from normviz._base.text import tr
from normviz._model.destination import Destination
from normviz._model.instances import number_of, view_of
from normviz._model.scene import Scene
from normviz._model.task import Task
from normviz._views.catalogue import VIEWS, title_of
from normviz._views.export.page import Page, preset, preset_names
from normviz._views.export.tasks import figure_image, fitted_page, save_figure, save_film, save_numbers
from normviz._views.kit.controls import Choice, Controls, configured, plain_label
from normviz._views.kit.plot import Plot

_CM_PER_INCH = 2.54
_PREVIEW = 720, 400
_FILM_DPI = 96


class ExportDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        layout: DockLayout,
        start: Callable[..., None],
        copy: Callable[[list[str], Page], None],
    ) -> None:
        """`start` and `copy` are those of `Exports`."""
        super().__init__(window)
        self.setWindowTitle(tr("Export"))
        self._session, self._layout, self._start = session, layout, start
        self.previews = Tasks(self._session.worker)
        self._pause = QTimer(self, singleShot=True, interval=120)
        self._pause.timeout.connect(self._preview)
        self._session.changed.connect(self._pause.start)

        self.view_list = configured(QListWidget(), accessibleName=tr("Views"))
        self._listed: list[str] = []
        self._sized_by_hand = False
        form = Controls(form=True)
        self.preset_box = form.add(tr("Preset"), Choice())
        self.preset_box.offer(preset_names().items())
        self.width_box, self.height_box = (
            form.add(label, QDoubleSpinBox(suffix=" cm", decimals=2, minimum=2, maximum=250))
            for label in (tr("Width"), tr("Height"))
        )
        self.dpi_box = form.add(tr("Resolution"), QSpinBox(suffix=" dpi", minimum=36, maximum=1200))
        self.transparent_box = form.add("", QCheckBox(tr("Transparent background")))
        self.sweep_box = form.add(tr("Film"), Choice())
        self.sweep_box.offer(
            [
                (None, tr("none")),
                ("alpha", tr("sweep α")),
                ("p", tr("sweep p")),
                ("run", tr("the view’s run")),
            ]
        )
        self.frames_box = form.add(tr("Frames"), QSpinBox(minimum=2, maximum=500, value=40))
        self._form = form
        self.preview = configured(
            plain_label(wrap=True), alignment=Qt.AlignmentFlag.AlignCenter, accessibleName=tr("Preview")
        )
        self.preview.setFixedHeight(_PREVIEW[1])
        self.preview.setMinimumWidth(_PREVIEW[0])
        self.notice = plain_label(wrap=True)
        self.notice.hide()
        self.figure_form = FigureForm(session, self._plot_on_screen)
        self.figure_form.refused.connect(self._tell)
        self.preview.setStyleSheet("background: #c8ccd2; color: black")
        self.previews.failed.connect(self.preview.setText)
        self.copy_button, self.save_button, close = (
            QPushButton(text) for text in (tr("Copy"), tr("Save…"), tr("Close"))
        )

        for signal in (
            self.view_list.itemChanged,
            self.preset_box.currentIndexChanged,
            self.sweep_box.currentIndexChanged,
        ):
            signal.connect(lambda _: self._apply_preset())
        for signal in (
            self.width_box.valueChanged,
            self.height_box.valueChanged,
            self.transparent_box.toggled,
        ):
            signal.connect(lambda _: self._pause.start())
        for box in (self.width_box, self.height_box):
            box.valueChanged.connect(self._fix_size)
        self.copy_button.clicked.connect(lambda: copy(self.views, self._page()))
        self.save_button.clicked.connect(self._ask_where)
        close.clicked.connect(self.hide)

        buttons, side, row = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        for button in (self.save_button, self.copy_button, close):
            buttons.addWidget(button)
        side.addWidget(self.view_list, 1)
        side.addWidget(form)
        side.addLayout(buttons)
        row.addLayout(side)
        beside = QVBoxLayout()
        for part in (self.preview, self.notice, self.figure_form):
            beside.addWidget(part)
        row.addSpacing(10)
        row.addLayout(beside, 1)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)  # Enter ends a line of text
        # The window's own shortcuts do not reach a dialog.
        for key, act in (("Ctrl+Z", session.undo), ("Ctrl+Shift+Z", session.redo), ("Ctrl+Y", session.redo)):
            QShortcut(QKeySequence(key), self).activated.connect(act)

    def show_for(self, views: list[str]) -> None:
        """These come first, so that the figure has them in the window's order."""
        order, others = list(VIEWS), self._layout.docks.keys() - set(views)
        self._listed = views + sorted(others, key=lambda each: (order.index(view_of(each)), number_of(each)))
        with QSignalBlocker(self.view_list):
            self.view_list.clear()
            for instance in self._listed:
                QListWidgetItem(title_of(instance), self.view_list).setCheckState(
                    Qt.CheckState.Checked if instance in views else Qt.CheckState.Unchecked
                )
        self.show()
        self.raise_()
        self._apply_preset()

    @property
    def views(self) -> list[str]:
        return [
            instance
            for row, instance in enumerate(self._listed)
            if self.view_list.item(row).checkState() == Qt.CheckState.Checked
        ]

    @property
    def _sweep(self) -> str | None:
        return self.sweep_box.values[self.sweep_box.currentIndex()]  # type: ignore[no-any-return]

    def _preset(self) -> Page:
        return preset(self.preset_box.values[self.preset_box.currentIndex()], max(len(self.views), 1))

    def _page(self) -> Page:
        width, height = self.width_box.value() / _CM_PER_INCH, self.height_box.value() / _CM_PER_INCH
        page = self._preset()
        grows = page.grows and not (self._sized_by_hand or self._sweep)
        return replace(
            page,
            width=width,
            height=page.height if grows else height,
            grows=grows,
            dpi=self.dpi_box.value(),
            transparent=self.transparent_box.isChecked(),
        )

    def _apply_preset(self) -> None:
        page = self._preset()
        self.width_box.setValue(page.width * _CM_PER_INCH)
        self.height_box.setValue(page.height * _CM_PER_INCH)
        self._sized_by_hand = False
        self.dpi_box.setValue(round(_FILM_DPI / min(page.zoom, 1) if self._sweep else page.dpi))
        self._form.offer(self.frames_box, self._sweep in ("alpha", "p"))
        self.figure_form.offer(self.views, bare_by_default=page.for_paper)
        for button in (self.copy_button, self.save_button):
            button.setEnabled(bool(self.views))
        self._pause.start()

    def _plot_on_screen(self, instance: str) -> Plot | None:
        """The one that a view's limits are for."""
        dock = self._layout.docks.get(instance)
        if dock is None or dock.view is None or not dock.view.figure.isVisible():
            return None
        place = (self._session.intended.figure.axes_of(instance).panel or 1) - 1
        return next(iter(dock.view.figure.placed[place:]), None)

    def _tell(self, notice: str) -> None:
        self.notice.setText(notice)
        self.notice.setVisible(bool(notice))

    def _preview(self) -> None:
        def show(drawn: tuple[QImage, list[str]]) -> None:
            image, notices = drawn
            self._tell(" ".join(notices))
            image.setDevicePixelRatio(self.devicePixelRatio())
            self.preview.setPixmap(QPixmap.fromImage(image))

        self.previews.cancel_all()
        if not self.views:
            self.preview.setText(tr("Tick one view or more."))
        elif self.isVisible() and self._session.scene is not None:
            self.previews.start(self._previewed(self._session.scene, self.views, self._page()), show)

    def _previewed(self, scene: Scene, views: list[str], page: Page) -> Task[tuple[QImage, list[str]]]:
        page = yield from fitted_page(scene, views, page)
        if self._page().grows:
            with QSignalBlocker(self.height_box):
                self.height_box.setValue(page.height * _CM_PER_INCH)
        dpi = min((_PREVIEW[0] - 16) / page.width, (_PREVIEW[1] - 16) / page.height) * self.devicePixelRatio()
        return (yield from figure_image(scene, views, replace(page, dpi=max(dpi, 10))))

    def _fix_size(self) -> None:
        self._sized_by_hand = True

    def _ask_where(self) -> None:
        kinds = {
            ".png": tr("PNG image"),
            ".tiff": tr("TIFF image"),
            ".svg": tr("SVG drawing"),
            ".pdf": tr("PDF document"),
        }
        if self._sweep:
            numbered = {
                suffix: tr("{kind}, one numbered file a frame").format(kind=name)
                for suffix, name in kinds.items()
            }
            kinds = {".gif": tr("GIF animation")} | numbered
        elif len(self.views) == 1:
            kinds[".csv"] = tr("The numbers, as CSV")
        ask_where_to_save(self, tr("Export"), Path("-".join(self.views[:3])), kinds, self.save)

    def save(self, file: Path) -> None:
        views, page, sweep, frames = self.views, self._page(), self._sweep, self.frames_box.value()

        def export(scene: Scene, to: Destination) -> Task[list[str]]:
            if to.kind == ".csv":
                return save_numbers(scene, views[0], to)
            return (
                save_film(scene, views, page, to, sweep, frames)
                if sweep
                else save_figure(scene, views, page, to)
            )

        self.hide()
        self._start(export, file, numbered=bool(sweep) and file.suffix.lower() != ".gif")
