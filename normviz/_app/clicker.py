"""The keys that presenters' remotes send. As the window's shortcuts they never reach a control."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QAbstractSlider, QApplication, QWidget

from normviz._app.document import TALK, OpenDocument
from normviz._app.player.guide import Guide
from normviz._app.presenter import Presenter
from normviz._base.text import tr


class Clicker(QObject):
    def __init__(self, window: QWidget, document: OpenDocument, guide: Guide, presenter: Presenter) -> None:
        super().__init__(window)
        self._document, self._guide, self._presenter = document, guide, presenter

        def action(text: str, act: Callable[[], object], *keys: str) -> QAction:
            made = QAction(text, window)
            made.setShortcuts([QKeySequence(key) for key in keys])
            made.triggered.connect(lambda: act())
            window.addAction(made)
            return made

        self.present = action(tr("&Present, from your talk if there is one"), self._present, "F5", "Shift+F5")
        self.full_screen = action(tr("&Full screen"), presenter.toggle, "F11")
        self.stop = action(tr("Stop presenting"), presenter.stop, "Esc")
        self.blank = action(tr("While presenting, blank the screen"), presenter.toggle_curtain, "B", ".")
        self.back = action(tr("Previous step"), lambda: self._step(-1))
        self.next = action(tr("Next step"), lambda: self._step(1))
        presenter.changed.connect(self._choose_keys)
        document.changed.connect(self._choose_keys)
        self._choose_keys()

    def _choose_keys(self) -> None:
        presenting = self._presenter.active
        for action in (self.stop, self.blank):
            action.setVisible(presenting)
        # Some remotes send arrows. With Shift, these still move α.
        arrows = presenting and bool(self._document.visit or self._document.talk)
        for action, keys in ((self.back, ("PgUp", "Left", "Up")), (self.next, ("PgDown", "Right", "Down"))):
            action.setShortcuts([QKeySequence(key) for key in (keys if arrows else keys[:1])])

    def _present(self) -> None:
        if self._document.talk and not (self._document.visit or self._presenter.active):
            self._guide.start(TALK)
        self._presenter.toggle()

    def _step(self, by: int) -> None:
        if self._presenter.curtain.isVisible():
            self._presenter.curtain.hide()
        elif self._document.visit:
            # An audience must be shown the rest of a long step, and a clicker has no wheel.
            if not (by > 0 and self._presenter.active and self._guide.column.scroll_on()):
                self._guide.move_by(by)
        elif self._document.talk:
            self._guide.start(TALK)
        elif isinstance(rows := QApplication.focusWidget(), QAbstractItemView):
            page = QAbstractSlider.SliderAction
            rows.verticalScrollBar().triggerAction(
                page.SliderPageStepAdd if by > 0 else page.SliderPageStepSub
            )
