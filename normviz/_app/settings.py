"""What is remembered between runs. A value that is missing or damaged reads as its default."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

_MOST_RECENT_FILES = 8


class Settings:
    def __init__(self) -> None:
        self._store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "normviz", "normviz")

    def blob(self, key: str) -> QByteArray:
        value = self._store.value(key)
        return value if isinstance(value, QByteArray) else QByteArray()

    def text(self, key: str) -> str:
        value = self._store.value(key)
        return value if isinstance(value, str) else ""

    def choice(self, key: str, known: list[str]) -> str:
        """One of `known`, by default the first."""
        return self.text(key) if self.text(key) in known else known[0]

    @property
    def folder(self) -> Path:
        return Path(self._store.fileName()).parent

    def put(self, key: str, value: str | QByteArray | list[str]) -> None:
        self._store.setValue(key, value)
        self._store.sync()

    def keys_in(self, group: str) -> list[str]:
        """Of those that were put as `group/key`."""
        self._store.sync()
        return [key.partition("/")[2] for key in self._store.allKeys() if key.startswith(f"{group}/")]

    def remove(self, key: str) -> None:
        """Or a whole group."""
        self._store.remove(key)
        self._store.sync()

    def recent_files(self) -> list[Path]:
        value = self._store.value("recent_files")
        # An INI file gives a list of one back as a plain string.
        return [
            Path(each)
            for each in (value if isinstance(value, list) else [value])
            if isinstance(each, str) and each
        ]

    def add_recent_file(self, file: Path) -> None:
        files = dict.fromkeys([file.absolute(), *self.recent_files()])
        self.put("recent_files", [str(each) for each in files][:_MOST_RECENT_FILES])
