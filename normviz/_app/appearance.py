"""The theme, the text size and the language."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from normviz._app.settings import Settings
from normviz._views.kit.theme import THEMES, Theme

TEXT_SIZES = (90, 100, 115, 130, 150)


class Appearance(QObject):
    theme_changed = Signal()
    rebuild_wanted = Signal(str, str)  # a setting that only a new window can follow, and its value

    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self._settings = settings
        self.theme_name = settings.choice("theme", list(THEMES))
        self.text_size = int(settings.choice("text_size", ["100", *map(str, TEXT_SIZES)]))

    @property
    def theme(self) -> Theme:
        return replace(THEMES[self.theme_name], scale=self.text_size / 100)

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        self._settings.put("theme", name)
        self.theme_changed.emit()

    def set_text_size(self, percent: int) -> None:
        self.rebuild_wanted.emit("text_size", str(percent))

    def set_language(self, code: str) -> None:
        self.rebuild_wanted.emit("language", code)
