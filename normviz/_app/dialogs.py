"""Small dialogs that several parts of the window use. None of them runs an event loop of its own."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "normviz", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    return box


def warn(parent: QWidget, text: str) -> None:
    """For what must not be missed, as a banner can be."""
    _box(parent, QMessageBox.Icon.Warning, text).open()


def ask(parent: QWidget, question: str, answers: Mapping[Any, Callable[[], object]]) -> None:
    """`answers` are by `Button` or by text. The first is the default, and Cancel is added."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    for place, (answer, act) in enumerate(answers.items()):
        role = QMessageBox.ButtonRole.DestructiveRole if place else QMessageBox.ButtonRole.AcceptRole
        button = box.addButton(answer, role) if isinstance(answer, str) else box.addButton(answer)
        button.clicked.connect(lambda _=False, act=act: act())
        if not place:
            box.setDefaultButton(button)
    box.addButton(Button.Cancel)
    box.open()


def ask_what_to_open(
    parent: QWidget, title: str, folder: str, kinds: str, use: Callable[[Path], object]
) -> None:
    dialog = QFileDialog(parent, title, folder, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, suggested: Path, kinds: dict[str, str], save: Callable[[Path], object]
) -> None:
    """`kinds` describes each ending. A name typed without one of them gets that of the chosen kind."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, str(suggested.with_suffix(next(iter(kinds)))), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))

    def chosen(name: str) -> None:
        if Path(name).suffix.lower() in map(str.lower, kinds):
            save(Path(name))
        elif (whole := Path(name + filters[dialog.selectedNameFilter()])).exists():
            ask_where_to_save(
                parent, title, whole, kinds, save
            )  # so that the dialog asks before replacing it
        else:
            save(whole)

    dialog.fileSelected.connect(chosen)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
