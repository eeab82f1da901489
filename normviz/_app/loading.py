"""The ways a user's own table or picture gets into the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from normviz._app.dialogs import ask_what_to_open
from normviz._app.session import Session
from normviz._app.settings import Settings
from normviz._base.text import tr
from normviz._data.signals import PICTURE_SUFFIXES, PictureFile
from normviz._data.sources import File, Pasted
from normviz._data.table import Source
from normviz._model.scene_file import SUFFIX


class Loader(QObject):
    opening = Signal()  # a table or a picture

    def __init__(
        self, window: QWidget, session: Session, settings: Settings, open_scene: Callable[[Path], object]
    ) -> None:
        super().__init__(window)
        self._open_scene = open_scene
        self._window, self._session, self._settings = window, session, settings
        self._remembered: File | PictureFile | None = None
        session.changed.connect(self._remember)

    def open(self, file: Path) -> None:
        if file.suffix.lower() == SUFFIX:
            self._open_scene(file)
        elif file.suffix.lower() in PICTURE_SUFFIXES:
            self.opening.emit()
            self._session.edit(lambda scene: scene.with_signal(PictureFile(file)))
        else:
            self._open_table(File(file))

    def browse(self) -> None:
        folder = next((str(file.parent) for file in self._settings.recent_files()), "")
        kinds = (
            tr("Tables, pictures and scenes")
            + " (*.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xls *.ods"
            + " *.dta *.sav *.zsav *.parquet *.png *.jpg *.jpeg *.normviz);;"
            + tr("All files")
            + " (*)"
        )
        ask_what_to_open(self._window, tr("Open a table, a picture or a scene"), folder, kinds, self.open)

    def paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData()):
            self._session.refused.emit(tr("The clipboard holds no cells. Copy a table first."), None)

    def take(self, data: QMimeData | None) -> bool:
        """Load what was dropped or pasted, if it is a file or text."""
        if data is None or not self.can_take(data):
            return False
        if data.hasUrls():
            self.open(Path(data.urls()[0].toLocalFile()))
        else:
            self._open_table(Pasted(data.text()))
        return True

    @staticmethod
    def can_take(data: QMimeData) -> bool:
        return data.urls()[0].isLocalFile() if data.urls() else bool(data.text().strip())

    def fill_recent_menu(self, menu: QMenu) -> None:
        menu.clear()
        for file in self._settings.recent_files():
            menu.addAction(str(file).replace("&", "&&"), partial(self.open, file))
        if menu.isEmpty():
            menu.addAction(tr("None yet")).setEnabled(False)

    def _open_table(self, source: Source) -> None:
        self.opening.emit()
        self._session.edit(lambda scene: scene.with_data(source))

    def _remember(self) -> None:
        origin = self._session.scene.subject.origin if self._session.scene else None
        if isinstance(origin, File | PictureFile) and origin is not self._remembered:
            self._remembered = origin
            self._settings.add_recent_file(origin.path)
