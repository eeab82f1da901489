"""Never remake these fixtures: they stand for the files that users hold."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document

FIXTURES = Path(__file__).parents[1] / "fixtures" / "scenes"
FILE = FIXTURES / "version-2.normviz"


def holds(new, old):
    """A later release may add fields."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_it_opens_whole_and_nothing_is_lost_in_saving_it_again(tmp_path):
    document = read_document(FILE)
    scene, (choice, number, goal) = document.shown.scene, (slide.exercise for slide in document.talk)
    assert (document.title, document.shown.views) == ("Week 3: 岭", (("path",), ("path#2", "validation")))
    assert (len(scene.models), scene.leader, scene.figure.axes_of("path").ylim) == (3, 0, (-3, 3))
    assert (choice.choices[1].right, number.answer, goal.conditions[0].most) == (True, "alpha", 1)
    write_document(document, tmp_path / "again.normviz")
    with zipfile.ZipFile(FILE) as old, zipfile.ZipFile(tmp_path / "again.normviz") as new:
        assert holds(*(json.loads(each.read("scene.json")) for each in (new, old)))
        assert all(new.read(name) == old.read(name) for name in old.namelist() if name != "scene.json")


def test_each_slide_gives_the_numbers_that_its_release_gave():
    """Each model's coefficients, or every 16th value of a restored signal."""
    document, evaluate = read_document(FILE), Evaluator()
    released = json.loads((FIXTURES / "version-2-slides.json").read_bytes())
    for slide, models in zip((document.shown, *document.talk), released, strict=True):
        scene = evaluate(resolve(slide.scene))
        for place, expected in enumerate(models):
            queries = Queries(replace(scene, current=place))
            found = (
                evaluate(queries.restoration).x[::16] if scene.is_signal else evaluate(queries.fit).weights
            )
            assert found == pytest.approx(expected, abs=1e-3)


def test_its_answers_are_marked(run):
    table = run.ok("mark", FIXTURES / "version-2-answers.json", "--lesson", FILE)
    assert table.splitlines()[1].endswith(",李雷,2,3,3,,0,1,1")
