"""The glossary's window, and its explanations under the mouse."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QGraphicsItem,
    QLabel,
    QLineEdit,
    QTextBrowser,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from normviz._base.text import tr
from normviz._data.table import folded
from normviz._model.glossary import Term, glossary, mentions
from normviz._views.kit.controls import configured
from normviz._views.kit.figure import Figure

_MOST_IN_A_TIP = 4


class GlossaryWindow(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Glossary"))
        self.resize(560, 620)
        self.search = configured(QLineEdit(), clearButtonEnabled=True, accessibleName=tr("Find a term"))
        self.search.setPlaceholderText(tr("Find a term"))
        self.entries = configured(QTextBrowser(), accessibleName=tr("Glossary"))
        column = QVBoxLayout(self)
        column.addWidget(self.search)
        column.addWidget(self.entries)
        self.search.textChanged.connect(self._show_entries)
        self._show_entries("")

    def _show_entries(self, sought: str) -> None:
        """Those that it names come before those whose meaning mentions it."""
        sought = folded(sought)
        terms = sorted(glossary(), key=lambda term: folded(term.names[0]))
        whole = [term for term in terms if sought in map(folded, term.names)]
        named = [term for term in terms if any(sought in folded(name) for name in term.names)]
        found = dict.fromkeys([*whole, *named, *(term for term in terms if sought in folded(term.meaning))])
        self.entries.setHtml("".join(map(_entry, found)) or escape(tr("No term matches.")))


def show_glossary(window: QWidget) -> None:
    dialog = window.findChild(GlossaryWindow) or GlossaryWindow(window)
    dialog.show()
    dialog.activateWindow()
    dialog.search.setFocus()
    dialog.search.selectAll()


def explain(terms: Iterable[Term], event: QHelpEvent, widget: QWidget) -> bool:
    """Answer a request for a tooltip. With no terms, any that is on show goes."""
    tip = "".join(map(_entry, list(dict.fromkeys(terms))[:_MOST_IN_A_TIP]))
    QToolTip.showText(event.globalPos(), tip, widget)
    return True


def explain_label(event: QEvent, window: QWidget) -> bool:
    """For the label, button or figure under the mouse. Qt hands the event up if that has no tip."""
    if not isinstance(event, QHelpEvent) or (widget := window.childAt(event.pos())) is None:
        return False
    text = ""
    if isinstance(widget, QLabel | QAbstractButton):
        text = widget.text().replace("&", "")
    elif isinstance(widget, QComboBox):
        text = widget.currentText()
    elif isinstance(figure := widget.parent(), Figure):
        text = _words_at(figure, QPointF(widget.mapFrom(window, event.pos())))
    return explain((each.term for each in mentions(text)), event, widget)


def _words_at(figure: Figure, point: QPointF) -> str:
    worded: list[tuple[QGraphicsItem, str]] = [
        (figure.sentence, figure.sentence.text),
        (figure.key, "\n".join(text for _, text in figure.key.entries)),
        *((axis, axis.shown_title) for plot in figure.plots for axis in plot.axes.values()),
    ]
    under = (text for item, text in worded if item.isVisible() and item.contains(item.mapFromScene(point)))
    return "\n".join(under)


def _entry(term: Term) -> str:
    first, *others = map(escape, term.names)
    also = f" &nbsp;<i>{', '.join(others)}</i>" if others else ""
    return f"<p><b>{first}</b>{also}<br>{escape(term.meaning)}</p>"
