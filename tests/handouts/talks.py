"""A small talk with one of everything, on a table whose answers can be worked out by hand."""

import csv
from dataclasses import replace

from normviz._data.sources import File
from normviz._model.exercises import Choice, Choose, Condition, GiveNumber, ReachGoal
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, Slide

MARKUP = '</title></script><img src=x id="stray"> &amp; \'"<!--'
COLUMN = '<i id="stray">&lt;'
# The columns are orthonormal, so the lasso's coefficients are 3 − α and 1 − α, down to 0.
ROWS = [(a, b, 3 * a + b + 0.5 * a * b) for a in (-1, 1) for b in (-1, 1)] * 3


def talk_in(folder):
    with (table := folder / "table.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([("a", COLUMN, "y"), *ROWS])
    scene = Evaluator()(resolve(Scene.of(File(table)).with_model(alpha=0.25)))
    bars = Slide(scene, (("coefficients",),), controls=())
    choices = (
        Choice(text="Ridge", reason="It only shrinks."),
        Choice(text="The lasso", reason=MARKUP, right=True),
    )
    slides = (
        replace(
            bars,
            title="Shrinking",
            caption="The lasso takes $\\alpha$ off: a was {coef[a]}, and is now {now.coef[a]}.\n"
            "$$\\frac{1}{2n} \\sum_i r_i^2$$\n- **one** point\n- another",
            exercise=Choose(question="Which gives zeros?", choices=choices),
            controls=("alpha",),
        ),
        replace(
            bars,
            title=MARKUP,
            views=(("contour",),),  # whose sentence names the columns
            caption=f"{MARKUP} $x <b> y$ {'long' * 40}",
            exercise=GiveNumber(
                question="How large is a?",
                answer="coef[a]",
                tolerance=0.05,
                hint="Subtract.",
                reason="Three less α.",
            ),
        ),
        replace(
            bars,
            views=(("ball",),),  # which α does not change
            caption="A diamond.",
            exercise=ReachGoal(
                question="Keep one.",
                conditions=(Condition(name="selected", least=1, most=1),),
                reason="Past 1.",
            ),
            controls=None,
        ),
    )
    return Document(slides[0], slides, title="Zeros " + MARKUP)


def saved(document, file):
    write_document(document, file)
    return file
