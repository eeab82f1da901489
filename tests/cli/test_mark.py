"""`normviz mark`."""

import csv
import io
import json
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from normviz._base.errors import NormvizError
from normviz._cli import mark
from normviz._data.samples import SAMPLES
from normviz._data.signals import SIGNALS
from normviz._engine.penalties import Ridge
from normviz._model.answers import Record, record_key, write_answers
from normviz._model.destination import Destination
from normviz._model.exercises import Choose, Condition, ReachGoal
from normviz._model.lessons import Lesson, lessons
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document
from normviz._model.task import run_task
from normviz._views.marking import as_answer, judged
from tests.lessons.quiz import RIGHT_ALPHA, WRONG_ALPHA, quiz


@pytest.fixture
def talk(run):
    slides = quiz()
    write_document(Document(slides[0], slides, title="Week 3"), Path("week.normviz"))
    return Lesson("week", "Week 3", slides)


def reached(slide, edit):
    return run_task(as_answer(slide, edit(slide.scene)))


def at(talk, alpha):
    return reached(talk.slides[3], lambda scene: scene.with_model(alpha=alpha))


def hand_in(file, name, lesson, answers):
    record = Record(lesson.title)
    for step, given in answers.items():
        record = record.with_answer(step, given, True)
    write_answers(name, {record_key(lesson): record}, Destination(Path(file)))
    return Path(file)


def marked(run, *words):
    return list(csv.DictReader(io.StringIO(run.ok("mark", *words), newline="")))


def marks(row):
    return [row[name] for name in ("right", "answered", "exercises", "week:2", "week:3", "week:4")]


def test_a_class_gets_a_row_each_and_no_file_is_believed(run, talk):
    hand_in("a.json", "李雷", talk, {2: 1, 3: -0.505, 4: at(talk, RIGHT_ALPHA)})
    boast = hand_in("b.json", "Bo", talk, {2: 0, 3: 0.5, 4: at(talk, WRONG_ALPHA)})
    boast.write_text(boast.read_text().replace('{"given"', '{"right":true,"given"'))
    hand_in("c.json", "Cy", talk, {1: 1, 3: -0.5, 99: 1})
    rows = marked(run, "*.json", "--lesson", "week.normviz")
    assert [(row["file"], row["name"], row["problem"]) for row in rows] == [
        ("a.json", "李雷", ""),
        ("b.json", "Bo", ""),
        ("c.json", "Cy", ""),
    ]
    assert [",".join(marks(row)) for row in rows] == ["3,3,3,1,1,1", "0,3,3,0,0,0", "1,1,3,,1,"]


def test_the_course_is_marked_by_default(run, talk):
    asked = [(each, n, s.exercise) for each in lessons().values() for n, s in enumerate(each.slides, 1)]
    asked = [each for each in asked if each[2]]
    lesson, step, choose = next(each for each in asked if isinstance(each[2], Choose))
    hand_in("a.json", "Al", lesson, {step: [each.right for each in choose.choices].index(True)})
    hand_in("b.json", "Bo", talk, {2: 1})
    al, bo = marked(run, "a.json", "b.json")
    assert (al["right"], al["exercises"], al[f"{lesson.id}:{step}"]) == ("1", str(len(asked)), "1")
    assert bo["answered"] == "0" and "Week 3" in bo["problem"] and "--lesson" in bo["problem"]


def test_a_damaged_file_gets_a_row_that_says_so(run, talk):
    good = hand_in("good.json", "Al", talk, {2: 1}).read_bytes()
    damaged = {
        "empty": (b"", "damaged"),
        "cut": (good[:-9], "damaged"),
        "other": (b'{"format": "other", "version": 1}', "damaged"),
        "scene": (Path("week.normviz").read_bytes(), "a scene"),
        "encoding": (good.replace(b"Al", b"\xff"), "damaged"),
        "deep": (b'{"x":' + b"[" * 100_000, "damaged"),
        "text": (good.replace(b'"given":1', b'"given":"B"'), "damaged"),
        "newer": (good.replace(b'"version":1', b'"version":2'), "newer"),
    }
    for name, (content, _) in damaged.items():
        Path(name).write_bytes(content)
    causes = {name: cause for name, (_, cause) in damaged.items()} | {"absent": "be read", ".": "folder"}
    *rows, last = marked(run, *causes, "good.json", "--lesson", "week.normviz")
    for row, (name, cause) in zip(rows, causes.items(), strict=True):
        assert (row["file"], set(marks(row))) == (name, {""}) and cause in row["problem"]
        assert f"{name}: " in run.err
    assert last["right"] == "1"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda goal: goal["subject"].update(moved={"bmi": [0.0] * 442}), "own data"),
        (lambda goal: goal["subject"].update(made={"rows": 5}), "own data"),
        (lambda goal: goal["subject"].update(folds=3), "own data"),
        (lambda goal: goal["models"][0].update(penalty={"id": "l0"}), "own model"),
        (lambda goal: goal["models"][0].update(standardize=False), "own model"),
        (lambda goal: goal["models"][0].update(penalty={"id": "zzz"}), "zzz"),
        (lambda goal: goal.update(options={"path": {"zzz": 1}}), "zzz"),
        (lambda goal: goal.update(models=[]), "model"),
    ],
)
def test_a_goal_counts_only_in_the_step_s_own_scene(run, talk, change, cause):
    file = hand_in("a.json", "Al", talk, {2: 1, 4: at(talk, RIGHT_ALPHA)})
    written = json.loads(file.read_text())
    change(written["lessons"][record_key(talk)]["answers"]["4"]["given"])
    file.write_text(json.dumps(written))
    (row,) = marked(run, file, "--lesson", "week.normviz")
    assert (row["week:2"], row["week:4"]) == ("1", "0")
    assert row["problem"].startswith("week:4: ") and cause in row["problem"]


def test_a_goal_may_use_whatever_the_step_offers(talk):
    def is_met(slide, edit):
        stored = msgspec.json.encode(given := reached(slide, edit))
        return run_task(judged(slide, msgspec.json.decode(stored, type=type(given)))).right

    def asking(name, least, most, **changes):
        goal = ReachGoal(question="", conditions=(Condition(name=name, least=least, most=most),))
        return replace(talk.slides[3], exercise=goal, **changes)

    made, steps = (
        SAMPLES["polynomial"],
        talk.slides[3].scene.with_signal(SIGNALS["steps"]).with_model(alpha=1.0),
    )
    wave = steps.turned_to(talk.slides[3].scene).with_data(made).with_model(penalty=Ridge(), alpha=1.0)
    for control, slide, edit in (
        ("penalty", asking("selected", 10, 10), lambda scene: scene.with_model(penalty=Ridge())),
        ("data", asking("selected", 1, 1), lambda scene: scene.with_selection(keep=("bmi",))),
        ("data", asking("alpha", 1, 1, scene=wave), lambda s: s.with_subject(source=replace(made, seed=9))),
        ("data", asking("alpha", 1, 1, scene=steps), lambda scene: scene.with_degradation(noise=0.3)),
    ):
        assert is_met(replace(slide, controls=(control,)), edit)
        with pytest.raises(NormvizError, match="step’s own"):
            is_met(slide, edit)
    with pytest.raises(NormvizError, match="own data"):
        is_met(asking("alpha", 0, None, controls=None), lambda scene: scene.with_data(SAMPLES["longley"]))


def test_an_answer_of_the_wrong_kind_or_that_takes_too_long_costs_only_itself(run, talk, monkeypatch):
    hand_in("a.json", "Al", talk, {2: 7, 3: -0.5, 4: 1})
    (row,) = marked(run, "a.json", "--lesson", "week.normviz")
    assert marks(row) == ["1", "3", "3", "0", "1", "0"] and row["problem"].count("no answer") == 2
    hand_in("a.json", "Al", talk, {4: at(talk, RIGHT_ALPHA)})
    monkeypatch.setattr(mark, "MOST_SECONDS", -1)
    assert "too long" in marked(run, "a.json", "--lesson", "week.normviz")[0]["problem"]


def test_names_stay_text_and_no_input_is_replaced(run, talk):
    names = "=1+1", " @SUM(A1)", 'Zoë, "Z"\nnext'
    files = [hand_in(f"+{place}.json", name, talk, {2: 1}) for place, name in enumerate(names)]
    run.ok("mark", *files, "--lesson", "week.normviz", "-o", "marks.csv")
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as table:
        rows = list(csv.DictReader(table))
    assert [row["name"] for row in rows] == ["'=1+1", "' @SUM(A1)", names[2]]
    assert rows[0]["file"] == "'+0.json"
    for output in (files[0], "week.normviz"):
        assert "is an input" in run.refuses("mark", *files, "--lesson", "week.normviz", "-o", output)


def test_it_says_what_it_cannot_mark_and_what_it_is_for(run, talk):
    write_document(Document(talk.slides[0]), Path("plain.normviz"))
    assert "no talk with exercises" in run.refuses("mark", "a.json", "--lesson", "plain.normviz")
    assert "no lesson “nine”" in run.refuses("mark", "a.json", "--lesson", "nine")
    assert "not for examinations" in run.ok("mark", "--help")
