"""The sheet of shortcuts, and the About box."""

from html import escape
from importlib.metadata import version

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QVBoxLayout, QWidget

from normviz._base.resources import resource
from normviz._base.text import tr
from normviz._views.kit.controls import configured


def show_shortcuts(window: QWidget) -> None:
    rows = [
        ("Tab", tr("Move between controls and figures")),
        ("← →", tr("Move a slider, or a figure’s handle (with Shift, further)")),
        (tr("Space"), tr("In a figure, choose the next handle")),
        (tr("Wheel, + −"), tr("Zoom a plot. On an axis, the wheel zooms just that one")),
        (tr("Shift-drag, Ctrl+arrows"), tr("Pan a plot, as a plain drag does where it moves nothing else")),
        (tr("Double click, 0"), tr("Reset a plot’s zoom")),
        (tr("Space"), tr("In the list of columns, tick one, or after → lock it")),
    ]
    for action in window.actions():
        keys = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())
        rows.append((", ".join(keys), action.iconText()))
    table = "".join(f"<tr><td><b>{escape(keys)}</b></td><td>{escape(what)}</td></tr>" for keys, what in rows)
    dialog = configured(QDialog(window), windowTitle=tr("Keyboard shortcuts"))
    sheet = configured(
        QTextBrowser(), html=f"<table cellpadding=2>{table}</table>", accessibleName=dialog.windowTitle()
    )
    QVBoxLayout(dialog).addWidget(sheet)
    dialog.resize(560, 660)
    dialog.finished.connect(dialog.deleteLater)
    dialog.show()


def show_about(window: QWidget) -> None:
    box = QMessageBox(window)
    box.setWindowTitle(tr("About normviz"))
    about = tr(
        "normviz {version} shows what regularisation does. It is free software, under the MIT licence."
    )
    box.setText(about.format(version=version("normviz")))
    box.setDetailedText(resource("THIRD_PARTY_NOTICES.md").read_text(encoding="utf-8"))
    box.finished.connect(box.deleteLater)
    box.open()
