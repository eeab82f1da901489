"""One step's words: its title, its text, its exercise and any notices. What does not fit scrolls."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QVBoxLayout, QWidget

from normviz._app.player.exercise import ExerciseCard
from normviz._app.player.passage import PassageLabel
from normviz._base.text import tr
from normviz._model.slides import Slide
from normviz._views.kit.controls import configured, plain_label
from normviz._views.kit.theme import Theme
from normviz._views.narration import Narration

MARGIN = 16


class Page(QWidget):
    def __init__(self, slide: Slide, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("player_page")
        self.slide = slide
        self._is_told = False
        self.title = plain_label(slide.title, wrap=True)
        self.title.setFont(theme.font(19, bold=True))
        self.text = PassageLabel(theme, underlines=True)
        self.notices = configured(plain_label(wrap=True), objectName="player_notice")
        self.card = None if slide.exercise is None else ExerciseCard(slide.exercise, theme)
        self.tally = plain_label(wrap=True)
        self.save_button = QPushButton(tr("Save my answers…"))
        for part in (self.notices, self.tally, self.save_button):
            part.setFont(theme.font(13))
        for label in (self.title, self.notices, self.tally):  # a long word must not widen the page
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            label.setWordWrap(True)

        column = QVBoxLayout(self)
        column.setContentsMargins(MARGIN, 4, MARGIN, 6)
        column.setSpacing(round(9 * theme.scale))
        for each in (self.title, self.text, self.notices, self.card, self.tally):
            if each is not None:
                column.addWidget(each)
        column.addWidget(self.save_button, 0, Qt.AlignmentFlag.AlignLeft)
        column.addStretch(1)
        self.title.setVisible(bool(slide.title))
        self.text.setVisible(bool(slide.caption))
        for part in (self.notices, self.tally, self.save_button):
            part.hide()

    def show_words(self, told: Narration, *, bare: bool = False, notice: str = "") -> None:
        """`bare` words are those with "…" for each number."""
        steady, self._is_told = self._is_told, not bare
        self.text.show_passage(told.passages[self.slide.caption], steady=steady)
        if self.card is not None:
            self.card.show_words(told, steady=steady)
        notices = "\n".join(filter(None, [*told.notices, notice]))
        configured(self.notices, text=notices, visible=bool(notices))

    def show_tally(self, right: int, exercises: int) -> None:
        self.tally.setText(
            tr("Exercises right: {right} of {count}. They are for practice, not for examinations.").format(
                right=right, count=exercises
            )
        )
        for part in (self.tally, self.save_button):
            part.show()
