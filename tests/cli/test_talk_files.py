"""What a scene file keeps of a talk."""

import math
import re
from dataclasses import replace
from pathlib import Path

import pytest

from normviz._model.exercises import Choice, Choose, Condition, GiveNumber, ReachGoal
from normviz._model.markup import Words
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, Slide
from normviz._views.kit.formula import typeset
from normviz._views.narration import narration
from tests.cli.test_scene_files import rewritten
from tests.views.showing import sample

CHOICES = Choice(text="$w = 0$", reason="是的", right=True), Choice(text="<b>{zeros}")
EXERCISES = (
    Choose(question="Which?", choices=CHOICES),
    GiveNumber(question="How many?", answer="zeros", tolerance=0.5, hint="Count", reason="So"),
    ReachGoal(question="Keep three", conditions=(Condition(name="selected", least=3, most=3.5),)),
    GiveNumber(question="", answer=-2.5),
    None,
)
CONTROLS = None, (), ("alpha", "data"), ("path", "path#2.against"), None


@pytest.fixture
def talk(run):
    shown = Slide(Evaluator()(resolve(sample("diabetes", alpha=10.0))))
    slides = tuple(
        replace(shown, caption=f"**{n}**\n- {{alpha}}", title=f"第 {n}", exercise=exercise, controls=controls)
        for n, (exercise, controls) in enumerate(zip(EXERCISES, CONTROLS, strict=True))
    )
    write_document(Document(shown, slides, title="Week 3: <L1> & 岭"), Path("talk.normviz"))
    return slides


def words(slide):
    return slide.title, slide.caption, slide.exercise, slide.controls, slide.views


def test_titles_exercises_and_controls_are_saved_and_saved_again(run, talk):
    run.ok("export", "talk.normviz", "--alpha", 3, "-o", "again.normviz")
    for name in ("talk.normviz", "again.normviz"):
        read = read_document(Path(name))
        assert (read.title, [*map(words, read.talk)]) == ("Week 3: <L1> & 岭", [*map(words, talk)])


@pytest.mark.parametrize(
    ("slide", "change", "cause"),
    [
        (0, {"title": 3}, r"`str`.*talk\[0\]\.title"),
        (1, {"controls": "alpha"}, r"talk\[1\]\.controls"),
        (1, {"controls": ["zzz"]}, "Slide 2: .*“controls”.*“zzz”"),
        (2, {"controls": ["path.__class__"]}, "Slide 3: .*“path.__class__”"),
        (3, {"views": [["zzz"]]}, "Slide 4: There is no view “zzz”"),
        (0, {"exercise": {"kind": "essay"}}, r"'essay'.*talk\[0\]\.exercise\.kind"),
        (0, {"exercise": {"kind": "choice", "question": ""}}, r"`choices`.*talk\[0\]\.exercise"),
        (0, {"choices": [{"text": "a", "right": "yes"}]}, r"exercise\.choices\[0\]\.right"),
        (0, {"choices": [{"text": "a"}] * 9}, r"<= 8.*exercise\.choices"),
        (1, {"tolerance": -1}, r"talk\[1\]\.exercise\.tolerance"),
        (1, {"tolerance": math.inf}, "Slide 2: .*“exercise” must be finite"),
        (1, {"answer": math.nan}, "Slide 2: .*“exercise” must be finite"),
        (1, {"code": "print()"}, r"unknown field `code`.*talk\[1\]\.exercise"),
        (2, {"conditions": [{"name": "a", "most": math.nan}]}, "Slide 3: .*“exercise” must be finite"),
    ],
)
def test_a_damaged_slide_is_named(run, talk, slide, change, cause):
    def damage(contents, _):
        part = contents["talk"][slide]
        (part if change.keys() <= part.keys() else part["exercise"]).update(change)

    assert re.search(cause, run.refuses("fit", rewritten(damage, "talk.normviz")))


@pytest.mark.parametrize(
    "caption",
    [
        "It costs $x$, or $5 and $10",
        "{alpha} and {zeros:.1f} in {0, 1}",
        "2**3 is not 3**2",
        "- minus one\n- again\r- and again\n\n  -x",
        r"C:\$data\{a}\\ and $$\alpha$$",
        "<b>plain</b>",
    ],
)
def test_a_caption_of_version_1_shows_as_the_plain_text_that_it_was(run, caption):
    old = Path(rewritten(lambda contents, _: contents["talk"][1].update(caption=caption)))
    run.ok("export", old, "-o", "again.normviz")
    for file in (old, Path("again.normviz")):
        slide = read_document(file).talk[1]
        told = Evaluator()(narration(slide))
        lines = told.passages[slide.caption]
        assert ["".join(piece.text for piece in line.pieces) for line in lines] == caption.splitlines()
        assert not told.notices and not any(line.bullet for line in lines)
        assert all(piece == Words(piece.text) for line in lines for piece in line.pieces)


def test_a_norm_s_bars_do_not_grow_beside_a_fraction(qapp):
    assert typeset(r"\frac{1}{n} \lVert w \rVert") == typeset(r"\frac{1}{n} \| w \|")
