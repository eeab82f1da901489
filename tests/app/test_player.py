"""Playing a lesson or a talk, and answering it."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QTextCharFormat, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QToolTip

from normviz._app.document import TALK
from normviz._app.glossary import GlossaryWindow
from normviz._app.settings import Settings
from normviz._model import lessons as course
from normviz._model.exercises import Choose, GiveNumber, ReachGoal
from normviz._model.glossary import mentions
from normviz._model.lessons import lesson, lesson_files, lessons, part_titles
from tests.app.driver import LEFT, wait_until
from tests.lessons.quiz import RIGHT_ALPHA, WRONG_ALPHA, quiz


def play(app, step=0, talk=None):
    app.document.set_talk(talk or app.document.talk or quiz())
    app.window.guide.start(TALK, step)
    app.settle()
    return app.window.guide.page


def said(app):
    card = app.window.guide.page.card
    return card.outcome.text(), card.feedback.text()


def places(app):
    app.rest()
    docks = (*app.layout.panels, *app.docks.values())
    return {dock.objectName(): (dock.geometry(), dock.isFloating()) for dock in docks if dock.isVisible()}


def tip_at(widget, point):
    QToolTip.hideText()
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    return QToolTip.text()


def test_numbers_follow_the_scene_and_faults_get_notices(open_window):
    app = open_window()
    page = play(app)
    assert page.text.text() == "The lasso kept 4, and now keeps 4." and not page.notices.isVisible()
    shown = []
    app.session.worker.collected.connect(lambda: shown.append(page.text.text()))
    app.edit(lambda scene: scene.with_model(alpha=WRONG_ALPHA))
    assert shown[-1] == "The lasso kept 4, and now keeps 2." and "…" not in "".join(shown)
    app.click(app.window.guide.column.reset_button)
    assert app.window.guide.page.text.text().endswith("keeps 4.") and app.scene.alpha == 10

    page = play(app, talk=(replace(quiz()[0], caption=r"<b>$\nosuch$ {nothing} " + "word " * 600),))
    assert page.text.text().startswith(r"<b>$\nosuch$ {nothing} word")
    assert r"no command \nosuch" in page.notices.text() and "“nothing”" in page.notices.text()
    app.rest()
    column = app.window.guide.column
    assert column.scroller.verticalScrollBar().maximum() > 0 and app.window.height() == 768
    assert column.width() == 380 and column.next_button.isVisible()


def test_a_step_shows_its_own_controls_and_the_user_s_layout_returns(open_window):
    app = open_window()
    window, layout = app.window, app.layout
    window.resizeDocks([app.docks["contour"]], [300], Qt.Orientation.Horizontal)
    app.docks["coefficients"].setFloating(True)
    app.docks["coefficients"].move(100, 100)  # Qt restores it only within the screen
    app.click(window.penalty_panel.fold)
    layout.data.hide()
    own = places(app)

    def offered():
        panel, controls = window.penalty_panel, app.view("path").controls
        parts = {"alpha": window.alpha_panel, "data": window.data_panel, "penalty": panel.penalty_box}
        parts |= {"loss": panel.loss_box, "against": app.view("path").against_box, "view": controls}
        return {name for name, part in parts.items() if part.isVisible()}

    for step, expected in enumerate([{"alpha"}, set(), {"penalty", "against", "view"}]):
        play(app, step)
        assert offered() == expected
    assert places(app)["dock_path"][0].width() > 950
    app.click(window.guide.column.all_box)
    assert offered() == {"alpha", "data", "penalty", "loss", "against", "view"}
    app.click(window.guide.column.all_box)
    window.duplicate("path")
    app.shortcut("F5")
    assert offered() == {"penalty", "against", "view"}
    app.shortcut("Esc")
    app.click(window.guide.column.leave_button)
    assert places(app) == own and window.penalty_panel.loss_box.isVisible()

    play(app, 1)
    window.appearance.set_text_size(100)  # which makes a new window
    wait_until(lambda: app.window is not window)
    app.window.resize(1366, 768)  # it opens within the screen, which is smaller here
    assert set(places(app)) == {"dock_path"}
    app.window.guide.leave()
    assert places(app) == own
    play(app, 1)
    app.close()
    again = places(open_window())
    assert again.keys() == own.keys() and again["dock_coefficients"] == own["dock_coefficients"]


def test_each_kind_of_exercise_is_answered_and_remembered(open_window):
    app = open_window()
    card = play(app, 1).card
    for place, expected in (0, "It only shrinks."), (1, "Corners."), (0, "It only shrinks."):
        app.click(card.choices[place])
        assert said(app)[1] == expected and card.choices[place].right is bool(place)

    card = play(app, 2).card
    for typed, outcome, feedback in (
        ("half", "“half” is not a number", ""),
        ("0,5", "Not quite", "Halve it."),
        ("-0,5", "Right", "Just so."),
    ):
        app.type_in(card.box, typed)
        assert outcome in said(app)[0] and said(app)[1] == feedback

    card = play(app, 3).card
    app.edit(lambda scene: scene.with_selection(keep=("bmi", "s5", "bp")))
    app.click(card.check_button)
    assert "own data" in said(app)[0]
    card = play(app, 3).card
    for alpha, expected in (WRONG_ALPHA, "It keeps 2."), (RIGHT_ALPHA, "Three."):
        app.type_in(app.window.alpha_panel.box, str(alpha))
        app.click(card.check_button)
        assert said(app)[1] == expected
    assert "3 of 3" in app.window.guide.page.tally.text()
    app.close()

    app = open_window()
    play(app, 2)
    assert said(app)[1] == "Just so." and app.window.guide.page.card.box.text() == "-0.5"
    assert app.window.guide.column.marks.states == ["unseen", "right", "right", "right"]
    record = app.window.student.record(course.Lesson(TALK, "", app.document.talk))
    assert {step: answer.tries for step, answer in record.answers.items()} == {2: 2, 3: 2, 4: 2}
    app.shortcut("F5")
    assert said(app) == ("", ""), "an audience is not shown the rehearsal's answer"


def test_an_exercise_that_is_unfinished_plays_without_an_error(open_window):
    app = open_window()
    unfinished = Choose(question="", choices=()), GiveNumber(question="", answer="")
    unfinished += (ReachGoal(question="", conditions=()),)
    talk = tuple(replace(quiz()[0], exercise=each) for each in unfinished)
    assert play(app, 0, talk).card.choices == []
    app.type_in(play(app, 1).card.box, "1")
    assert said(app)[0] == "This exercise has no answer yet."
    app.click(play(app, 2).card.check_button)
    assert "Not there yet" in said(app)[0]


def test_a_number_is_typed_while_presenting_and_the_clicker_goes_on(open_window):
    app = open_window()
    play(app, 2)
    app.shortcut("F5")
    box = app.window.guide.page.card.box
    QTest.mouseClick(box, LEFT)
    for key in (Qt.Key.Key_0, Qt.Key.Key_Period, Qt.Key.Key_5, Qt.Key.Key_Home, Qt.Key.Key_Left):
        app.press(box, key)
    QTest.keyClicks(box, "-")
    assert (box.text(), app.document.visit.step) == ("-0.5", 2)
    app.press(box, Qt.Key.Key_Return)
    assert "Right" in said(app)[0] and not app.window.presenter.curtain.isVisible()
    app.press(QApplication.focusWidget(), Qt.Key.Key_Left)
    assert app.document.visit.step == 1


def test_the_menu_reads_the_course_when_it_opens_and_shows_progress(open_window):
    course._read.cache_clear()
    Settings().put("progress/zeros", "{damaged")
    app = open_window()
    assert course._read.cache_info().currsize == 0
    menus, student = app.window.menus, app.window.student
    first, second = list(lessons().values())[:2]
    menus.lessons.aboutToShow.emit()
    assert [each.title() for each in menus.course.parts.values()] == list(part_titles().values())
    assert list(menus.course.entries) == list(lesson_files())
    for step in range(1, len(first.slides) + 1):
        student.note_seen(first, step)
        student.note_answer(first, step, 0, True)
    app.close()

    app = open_window()
    menus = app.window.menus
    menus.lessons.aboutToShow.emit()
    assert menus.course.entries[first.id].text().endswith("✓") and "1 / " in menus.course.parts["why"].title()
    menus.course.continue_action.trigger()
    assert (app.document.visit.lesson, app.document.visit.step) == (second.id, 0)
    app.shortcut("PgUp")
    assert app.document.visit.step == len(lesson(first.id).slides) - 1
    app.window.student.ask_to_clear()
    app.answer("Clear")
    menus.lessons.aboutToShow.emit()
    assert "\t" not in menus.course.entries[first.id].text()


def test_answers_are_saved_but_never_over_an_input(open_window, tmp_path):
    app = open_window()
    app.window.student.ask_to_save()
    assert "not answered" in app.window.refusal.label.text()
    app.click(play(app, 1).card.choices[1])
    (table := tmp_path / "table.json").write_text("mine")
    app.document.note_input(table)
    for file in (tmp_path / "answers.json", table):
        app.window.student.ask_to_save()
        name = next(each for each in app.window.findChildren(QLineEdit, "student_name") if each.isVisible())
        name.setText(" 李雷 ")
        app.press(name, Qt.Key.Key_Return)
        app.choose_file(file)
    assert table.read_text() == "mine" and "it is an input" in app.question
    saved = json.loads((tmp_path / "answers.json").read_text(encoding="utf-8"))
    assert (saved["name"], saved["version"]) == ("李雷", 1)
    assert [each["answers"] for each in saved["lessons"].values()] == [{"2": {"given": 1}}]


def test_terms_explain_themselves(open_window):
    app = open_window()
    text = play(app, talk=(replace(quiz()[0], caption=r"😀 lasso, lasso and $\alpha$"),)).text
    app.rest()
    lasso, alpha = (mentions(each)[0].term.meaning for each in ("lasso", "α"))
    tips = [text.terms_at(QPointF(x, 9)) for x in range(0, text.width(), 2)]
    assert list(dict.fromkeys(terms[0].meaning for terms in tips if terms)) == [lasso, alpha]
    assert lasso[:20] in tip_at(text, QPoint(2 * [bool(each) for each in tips].index(True) + 4, 9))
    cursor, dotted = QTextCursor(text._layout), ""
    while cursor.movePosition(QTextCursor.MoveOperation.NextCharacter):
        if cursor.charFormat().underlineStyle() == QTextCharFormat.UnderlineStyle.DotLine:
            dotted += text._layout.characterAt(cursor.position() - 1)
    assert dotted == "lasso"

    figure = app.view("path").figure
    axis = figure.placed[0].axes["bottom"]
    assert alpha[:20] in tip_at(figure.viewport(), axis.sceneBoundingRect().center().toPoint())
    app.window.guide.leave()
    assert lasso[:20] in tip_at(app.window.penalty_panel.penalty_box, QPoint(5, 5))

    app.shortcut("Ctrl+G")
    glossary = app.window.findChild(GlossaryWindow)
    glossary.search.setText("LASSO")
    assert glossary.entries.toPlainText().startswith("lasso") and lasso in glossary.entries.toPlainText()
    glossary.search.setText("<qqq>")
    assert glossary.entries.toPlainText() == "No term matches."


@pytest.mark.parametrize(
    ("typed", "value"),
    [("0,5", 0.5), ("−2.5", -2.5), (" - 1/8", -0.125), ("－３。５", -3.5), ("-10^2", -100), ("+1e-3", 0.001)],
)
def test_numbers_are_read_as_people_type_them(typed, value):
    from normviz._model.alpha_text import parse_number

    assert parse_number(typed) == value
    for other, complaint in ("", "Type a number"), ("nan", "not a number"), ("-1,250", "-1250 or -1.250"):
        with pytest.raises(ValueError, match=complaint):
            parse_number(other)


def test_a_step_is_shown_with_its_own_panel_and_limits_until_the_lesson_is_left(open_window):
    app = open_window()
    app.window.guide.start("deblurring", 3)
    app.rest()
    plots = app.view("filters").plots
    assert [plot.isVisible() for plot in plots] == [False, True, False]
    assert [10**end for end in plots[1].window[0]] == pytest.approx([3000, 40000])
    app.window.guide.leave()
    app.rest()
    assert not any(plot.is_cropped for plot in plots)
