"""Writing a talk in its editor."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QModelIndex, QRect, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso
from sklearn.preprocessing import scale

from normviz._app.editor.values import ValuePicker
from normviz._engine.penalties import Ridge
from normviz._model.exercises import Choice, Choose, Condition, GiveNumber, ReachGoal
from normviz._model.lessons import lesson
from normviz._model.request import Evaluator
from normviz._model.scene_file.reading import read_document
from normviz._model.topics import EXAMPLE, topics
from normviz._views.narration import Typeset, narration
from tests.app.driver import wait_until
from tests.lessons.quiz import quiz
from tests.views.showing import sample


@pytest.fixture
def app(open_window):
    return open_window(sample("diabetes", alpha=10.0), ["path"])


def opened(app, talk=None):
    if talk is None:
        app.shortcut("Ctrl+M")
    else:
        app.document.set_talk(talk)
        app.shortcut("Ctrl+Shift+E")
    editor = app.window.editor.dialog
    wait_until(lambda: QApplication.activeWindow() is editor)
    return editor


def write(box, text):
    box.setFocus()
    QTest.keyClicks(box, text)


def keys(app, sequence):
    QTest.keySequence(QApplication.focusWidget(), QKeySequence(sequence))
    app.settle()


def previewed(app):
    editor = app.window.editor
    wait_until(lambda: getattr(editor.dialog.preview.page, "slide", None) == editor.editing.slide)
    app.settle()
    return editor.dialog.preview.page


def pick(app, opener, name):
    wait_until(lambda: not app.window.editor.dialog.values.tasks.busy)
    app.click(opener)
    (picker,) = (each for each in opener.findChildren(ValuePicker) if each.isVisible())
    QTest.keyClicks(picker.search, name)
    app.press(picker.search, Qt.Key.Key_Return)


def titles(app):
    return [slide.title for slide in app.document.talk]


def kept_by_lasso(alpha):
    x, y = load_diabetes(return_X_y=True, scaled=False)
    return np.count_nonzero(Lasso(alpha).fit(scale(x), y).coef_)


def test_a_caption_is_previewed_saved_and_played_with_live_numbers(app, open_window, tmp_path):
    editor = opened(app)
    write(editor.title, "Week <3>")
    write(editor.form.title, "Zeros")
    write(editor.form.caption, "It keeps ")
    pick(app, editor.form.bar.value_button, "selected")
    app.click(editor.form.bar.formula_button)
    write(editor.form.caption, "w_j")
    page = previewed(app)
    assert (page.title.text(), page.text.text()) == ("Zeros", f"It keeps {kept_by_lasso(10)}$w_j$")
    assert isinstance(page.text.passage[0].pieces[-1], Typeset) and page.notices.isHidden()
    app.click(editor.buttons["save"])
    app.choose_file(file := tmp_path / "week.normviz")
    assert not app.document.is_unsaved

    other = open_window()
    other.open(file)
    other.shortcut("PgDown")
    other.edit(lambda scene: scene.with_model(alpha=30.0))
    guide = other.window.guide
    assert (guide.column.heading.text(), guide.page.text.text()) == (
        "Week <3>",
        f"It keeps {kept_by_lasso(30)}$w_j$",
    )


def test_a_bad_formula_or_name_stays_text_with_a_notice(app):
    caption = r"<b>$\nosuch$ {alpha.__class__} {open('x')}"
    write(opened(app).form.caption, caption)
    page = previewed(app)
    assert page.text.text() == caption
    assert all(each in page.notices.text() for each in (r"\nosuch", "“alpha.__class__”", "“open('x')”"))


def test_a_displayed_formula_breaks_its_paragraph(app):
    write(opened(app).form.caption, "- With $w$, $$w^2$$ so **there** $$w^3$$ ")
    assert previewed(app).text.text().splitlines() == ["• With $w$, ", "$$w^2$$", "so there ", "$$w^3$$"]


def test_each_kind_of_exercise_is_written_and_tried(app):
    editor = opened(app)
    form = editor.form.exercise
    editor.form.setCurrentWidget(form)
    app.choose(form.kind, Choose)
    write(form.question, "Q")
    app.click(form.choices.add_button)
    for row, text in zip(form.choices.rows, "abc", strict=False):
        write(row.text, text)
    write(form.choices.rows[2].reason, "So")
    assert "No choice is marked" in form.advice.text()
    for place in (0, 2):
        app.click(form.choices.rows[place].right)
    app.click(form.choices.rows[1].remove_button)
    choose = Choose(question="Q", choices=(Choice(text="a"), Choice(text="c", reason="So", right=True)))
    assert app.document.talk[0].exercise == choose and form.advice.isHidden()
    card = previewed(app).card
    app.click(card.choices[1])
    wait_until(lambda: card.feedback.text() == "So")

    app.choose(form.kind, GiveNumber)
    pick(app, form.answer.button, "coef[bmi]")
    assert "Give a tolerance" in form.advice.text()
    write(form.tolerance, "1/2x")
    assert "“1/2x” is not a number" in form.advice.text()
    assert app.document.talk[0].exercise == GiveNumber(question="Q", answer="coef[bmi]", tolerance=0.5)

    app.choose(form.kind, ReachGoal)
    row = form.conditions.rows[0]
    write(row.name.box, "selected")
    write(row.least, "3")
    assert kept_by_lasso(10) > 3 and "meets this goal already" in form.advice.text()
    write(row.most, "3")
    three = (Condition(name="selected", least=3, most=3),)
    assert (
        app.document.talk[0].exercise == ReachGoal(question="Q", conditions=three) and form.advice.isHidden()
    )
    app.choose(form.kind, Choose)
    assert app.document.talk[0].exercise == choose


def test_every_change_is_undone_and_redone(app):
    editor, talk = opened(app, quiz()), app.document.talk
    editor.slides.setCurrentRow(1)
    app.click(editor.buttons["down"])
    app.click(editor.buttons["duplicate"])
    write(editor.form.title, " it again")
    editor.slides.setCurrentRow(0)
    app.click(editor.buttons["delete"])
    editor.slides.model().moveRow(QModelIndex(), 0, QModelIndex(), 3)  # as a drop does
    app.settle()
    assert titles(app) == ["Choose", "Choose it again", "Count", "Reach"]
    assert editor.slides.currentItem().text() == "3.  Count"
    last = app.document.talk
    editor.form.title.setFocus()
    for _ in range(3):
        keys(app, "Ctrl+Z")
    assert (editor.form.title.text(), editor.slides.currentRow()) == ("Choose it", 3)
    for _ in range(3):
        keys(app, "Ctrl+Z")
    assert app.document.talk == talk and not editor.buttons["undo"].isEnabled()
    for _ in range(6):
        keys(app, "Ctrl+Y")
    assert app.document.talk == last


def test_a_slide_s_scene_and_controls_are_changed_and_its_words_stay(app):
    own, editor = app.scene, opened(app, quiz())
    editor.slides.setCurrentRow(2)
    editor.form.setCurrentIndex(2)
    boxes = editor.form.controls.boxes
    assert {name for name, box in boxes.items() if box.isChecked()} == {"path.against", "penalty"}
    app.click(boxes["alpha"])
    before = app.document.talk[2]
    assert before.controls == ("alpha", "penalty", "path.against")
    app.click(editor.form.change_button)
    assert not editor.isVisible()
    app.edit(lambda scene: scene.with_model(alpha=2.0))
    app.layout.show_views((("coefficients",),))
    changed = app.scene
    app.rest()
    assert app.window.statusBar().y() > app.layout.alpha.geometry().bottom()  # so the message covers nothing
    app.click(app.window.editor.banner.buttons[0])
    after = replace(before, scene=changed, views=(("coefficients",),), controls=("alpha", "penalty"))
    assert app.document.talk[2] == after and editor.isVisible() and app.scene is own
    assert not app.window.statusBar().isVisible()


def test_a_slide_moves_to_the_lecturer_s_own_table_with_its_views_and_model(app, tmp_path):
    (file := tmp_path / "own.csv").write_text("a,b,y\n1,0,1\n2,1,3\n3,0,2\n4,2,7\n5,1,5\n6,3,9\n")
    first = quiz()[0]
    slide = replace(first, scene=first.scene.with_model(penalty=Ridge()), views=(("coefficients",),))
    app.click(opened(app, (slide,)).form.change_button)
    app.open(file)
    app.click(app.window.editor.banner.buttons[0])
    (moved,) = app.document.talk
    assert (moved.scene.subject.source.title, moved.scene.penalty) == ("own.csv", Ridge())
    assert replace(moved, scene=slide.scene) == slide


def test_thumbnails_show_each_scene_and_outlast_one_that_cannot_be_drawn(app):
    first = quiz()[0]
    broken = replace(first, scene=first.scene.with_selection(target="nothing"))
    talk = (
        first,
        broken,
        replace(first, scene=first.scene.with_model(alpha=1.0)),
        replace(first, title="Same"),
    )
    thumbnails = opened(app, talk).thumbnails
    wait_until(lambda: not thumbnails.tasks.busy)
    one, none, other, same = (thumbnails.of(slide).toImage() for slide in talk)
    assert none.isNull() and one == same and one != other and one.size() == other.size()


def test_a_copied_lesson_says_the_same_from_its_file(app, tmp_path):
    original, evaluate = lesson("zeros"), Evaluator()
    app.window.guide.start("zeros", 1)
    app.window.editor.copy_action.trigger()
    app.settle()
    assert app.document.visit is None and app.window.editor.dialog.isVisible()
    app.shortcut("Ctrl+S")
    app.choose_file(file := tmp_path / "copy.normviz")
    read = read_document(file)
    assert read.title == original.title
    for copy, step in zip(read.talk, original.slides, strict=True):
        assert replace(copy, scene=step.scene) == step
        assert evaluate(narration(copy)).passages == evaluate(narration(step)).passages


def test_an_example_can_be_copied_like_a_lesson(app):
    app.window.guide.start(EXAMPLE + "paths")
    app.window.editor.copy_action.trigger()
    app.settle()
    assert [each.title for each in app.document.talk] == [topics()["paths"].example.title]


def test_a_title_alone_is_work_and_undo_outlasts_the_window(app):
    editor = opened(app, ())
    write(editor.title, "Mine")
    keys(app, "Esc")
    app.window.close()
    assert not editor.isVisible() and "not saved" in app.question
    app.answer("Cancel")
    assert read_document(app.shell.recovery.file).title == "Mine"
    old = app.window
    old.appearance.set_language("zh")
    wait_until(lambda: app.window is not old)
    app.window.editor.show()
    assert app.window.editor.dialog.title.text() == "Mine"
    app.click(app.window.editor.dialog.buttons["undo"])
    assert not app.document.is_unsaved
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # the old window, which must hear no more
    app.open(Path(__file__).parents[1] / "fixtures" / "scenes" / "version-2.normviz")
    assert app.window.editor.dialog.title.text() == "Week 3: 岭"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_editor_fits_a_small_screen(open_window, language):
    app = open_window(views=["path"], language=language)
    editor = opened(app, quiz())
    editor.resize(1180, 650)
    for row, tab in ((0, 0), (1, 1), (2, 1), (3, 1), (3, 2)):
        editor.slides.setCurrentRow(row)
        editor.form.setCurrentIndex(tab)
        app.settle()
        assert QRect(0, 0, 1180, 650).contains(editor.rect())
        for each in filter(QPushButton.isVisible, editor.findChildren(QPushButton)):
            assert len(each.text()) == 1 or each.width() >= each.sizeHint().width()
        assert not any(area.horizontalScrollBar().isVisible() for area in editor.findChildren(QScrollArea))
