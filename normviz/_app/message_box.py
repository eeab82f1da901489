"""What the command line has to say when it was started with no console to say it in."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from normviz._app.application import start_qt


def show_message(text: str, *, is_refusal: bool) -> None:
    start_qt()
    box = QMessageBox(QMessageBox.Icon.Critical if is_refusal else QMessageBox.Icon.NoIcon, "normviz", text)
    box.setTextFormat(Qt.TextFormat.PlainText)  # a file's name may look like markup
    box.exec()
