"""What every lesson must have. Each has a file of its own, which holds its claims to independent numbers."""

import re
from pathlib import Path

import pytest

from normviz._base.text import set_language
from normviz._model.exercises import Choose, ReachGoal
from normviz._model.lessons import lesson, lesson_files, lessons, part_titles
from normviz._model.markup import names_in
from normviz._model.request import Evaluator
from normviz._model.slides import PANEL_CONTROLS, views_in
from normviz._views.catalogue import kind_of
from normviz._views.kit.theme import LIGHT
from normviz._views.narration import bare_narration

every_lesson = pytest.mark.parametrize("id", lesson_files())


def test_the_course_runs_through_its_parts_in_order():
    parts = [each.part for each in lessons().values()]
    assert len(parts) >= 22 and parts == sorted(parts, key=list(part_titles()).index)
    assert set(parts) == set(part_titles())


@every_lesson
def test_a_lesson_has_exercises_and_ends_with_a_recap(id):
    slides = lesson(id).slides
    assert 4 <= len(slides) <= 8 and all(slide.title and slide.caption for slide in slides)
    assert slides[-1].title == "Recap" and "\n- " in "\n" + slides[-1].caption
    exercises = [slide.exercise for slide in slides if slide.exercise]
    assert len(exercises) >= 2 and not all(isinstance(each, ReachGoal) for each in exercises)
    for each in exercises:
        assert all(each.texts), "a wrong answer gets a reason or a hint, and a right one its reason"
        assert not isinstance(each, Choose) or sum(choice.right for choice in each.choices) == 1


@every_lesson
def test_each_step_and_each_exercise_has_a_test(id):
    source = Path(__file__).with_name(f"test_{id.replace('-', '_')}.py").read_text(encoding="utf-8")
    tested = set(re.findall(r"^def test_(step|exercise)_(\d+)", source, re.MULTILINE))
    slides = dict(enumerate(lesson(id).slides, start=1))
    assert tested == {("step", str(n)) for n in slides} | {
        ("exercise", str(n)) for n, slide in slides.items() if slide.exercise
    }


@every_lesson
def test_the_chinese_reads_the_same_values_and_every_formula_is_typeset(id):
    english = lesson(id)
    set_language("zh")
    for one, other in zip(english.slides, lesson(id).slides, strict=True):
        assert one.scene == other.scene or one.scene.figure != other.scene.figure
        assert re.search("[一-鿿]", other.caption) and other.title
        assert [set(names_in(text)) for text in one.texts] == [set(names_in(text)) for text in other.texts]
        assert [Evaluator()(bare_narration(slide)).notices for slide in (one, other)] == [(), ()]


def _controls_of(instance):
    view = kind_of(instance)(LIGHT)
    names = view.controls.names
    view.dispose()
    return names


@every_lesson
def test_a_step_offers_only_controls_that_exist(id, qapp):
    for slide in lesson(id).slides:
        for control in set(slide.controls) - set(PANEL_CONTROLS):
            view, _, option = control.partition(".")
            assert view in views_in(slide.views)
            assert not option or option in _controls_of(view)
