"""Small dialogs that several parts of the window use. None of them runs an event loop of its own."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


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
