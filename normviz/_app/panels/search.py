"""A box that finds a feature by any part of its name, and picks it in every view."""

from PySide6.QtCore import QStringListModel, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.scene import Scene
from normviz._views.kit.controls import configured

_MOST_LISTED = 200


def matches(names: tuple[str, ...], text: str) -> list[str]:
    """The name itself first, then those that start with the text, then the rest that hold it."""
    wanted = text.strip().casefold()
    found = [name for name in names if wanted in name.casefold()]
    return sorted(
        found,
        key=lambda name: (name != text, name.casefold() != wanted, not name.casefold().startswith(wanted)),
    )


class FeatureSearch(QLineEdit):
    """While nobody is typing, it holds the name of the picked feature."""

    edited = Signal(object)  # an Edit

    def __init__(self) -> None:
        super().__init__(clearButtonEnabled=True, placeholderText=tr("Find a feature"))
        configured(self, objectName="feature_search", accessibleName=self.placeholderText(), minimumWidth=60)
        self.names: tuple[str, ...] = ()
        self._picked: str | None = None
        self._found = QStringListModel(self)
        self.suggestions = QCompleter(self._found, self)
        self.suggestions.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.suggestions.setMaxVisibleItems(12)
        self.suggestions.setWidget(self)
        self.suggestions.activated.connect(self._pick)
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(self._take_typed)

    def show_picked(self, picked: str | None) -> None:
        if picked != self._picked or not (self.isModified() and self.hasFocus()):
            self._picked = picked
            if self.text() != (picked or ""):
                self.setText(picked or "")

    def _suggest(self, text: str) -> None:
        self._found.setStringList(matches(self.names, text)[:_MOST_LISTED] if text else [])
        self.suggestions.complete()
        if not text:
            self._pick(None)
        elif (popup := self.suggestions.popup()) is not None:
            popup.setCurrentIndex(self.suggestions.completionModel().index(0, 0))

    def _take_typed(self) -> None:
        def edit(scene: Scene) -> Scene:
            if not (found := matches(self.names, text)):
                raise NormvizError(tr("No feature has “{text}” in its name.").format(text=text))
            return scene.with_subject(picked=found[0])

        popup = self.suggestions.popup()
        if (text := self.text()) and not (popup is not None and popup.isVisible()):
            self.edited.emit(edit)

    def _pick(self, name: str | None) -> None:
        self.setText(name or "")
        self.edited.emit(lambda scene: scene.with_subject(picked=name))
