"""The forms for one slide: its text, its exercise, and its scene with the controls that it offers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QTabWidget, QVBoxLayout, QWidget

from normviz._app.editor.boxes import LineBox, MarkupBox, button
from normviz._app.editor.controls_form import ControlsForm
from normviz._app.editor.exercise_form import ExerciseForm
from normviz._app.editor.markup_bar import MarkupBar
from normviz._app.editor.slide_list import scene_summary
from normviz._app.editor.values import OfferedValues
from normviz._base.text import tr
from normviz._model.slides import Slide
from normviz._views.kit.controls import configured, plain_label, scrolling


class SlideForm(QTabWidget):
    edited = Signal(
        object, bool
    )  # new values of a slide's fields, and whether they join the last step of undo

    def __init__(self, values: OfferedValues) -> None:
        super().__init__()
        self.title = LineBox(tr("The slide’s title"), tr("The slide’s title"))
        self.caption = MarkupBox(tr("Caption"), tr("What should the students see in this scene?"))
        self.caption.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.bar = MarkupBar(values, self.caption)
        self.exercise = ExerciseForm(values)
        self.controls = ControlsForm()
        self.change_button = button(tr("Change the scene…"), None, tr("Open this slide in the main window"))
        self.replace_button = button(
            tr("Replace with the scene on show"), None, tr("The text and the exercise stay")
        )
        self._summary = plain_label(wrap=True)
        self._summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        examples = tr(
            "$w_j^2$ is a formula in LaTeX, and $$w_j^2$$ a displayed one.\n"
            "{alpha} is α as the slide has it, and {now.alpha} follows the slider.\n"
            "{alpha:.2f} has two decimals."
        )
        text_page, scene_page = QWidget(self), QWidget(self)
        text, scene = QVBoxLayout(text_page), QVBoxLayout(scene_page)
        text.addWidget(self.title)
        text.addWidget(self.bar)
        text.addWidget(scrolling(self.caption), 1)
        text.addWidget(configured(plain_label(examples, wrap=True), objectName="note"))
        row = QHBoxLayout()
        row.addWidget(self.change_button)
        row.addWidget(self.replace_button)
        row.addStretch(1)
        scene.addWidget(self._summary)
        scene.addLayout(row)
        scene.addWidget(scrolling(self.controls), 1)
        self.addTab(text_page, tr("Text"))
        self.addTab(self.exercise, tr("Exercise"))
        self.addTab(scene_page, tr("Scene and controls"))

        self.title.edited.connect(lambda joining: self.edited.emit({"title": self.title.text()}, joining))
        self.title.returnPressed.connect(self.caption.setFocus)
        self.caption.edited.connect(
            lambda joining: self.edited.emit({"caption": self.caption.text()}, joining)
        )
        self.exercise.edited.connect(lambda made, joining: self.edited.emit({"exercise": made}, joining))
        self.controls.edited.connect(lambda controls: self.edited.emit({"controls": controls}, False))
        self.setTabOrder(self.title, self.caption)

    @property
    def shows_exercise(self) -> bool:
        return self.currentWidget() is self.exercise

    def begin(self) -> None:
        self.setCurrentIndex(0)
        self.title.setFocus()

    def show_slide(self, slide: Slide) -> None:
        self.title.show_text(slide.title)
        self.caption.show_text(slide.caption)
        self.exercise.show_exercise(slide.exercise)
        self.controls.show_slide(slide)
        self._summary.setText(scene_summary(slide.scene))
