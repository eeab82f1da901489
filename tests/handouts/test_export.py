"""Handouts from the command line and the window. Poppler reads the PDFs."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs
from PIL import Image, ImageDraw
from PySide6.QtGui import QAction

from normviz._cli.main import main
from normviz._model.destination import Destination
from normviz._model.lessons import Lesson, lesson
from normviz._model.request import Evaluator, Request
from normviz._model.task import run_task
from normviz._views.export.handout import frames, stills, web
from normviz._views.export.handout.saving import save_handout
from tests.handouts.talks import COLUMN, MARKUP, saved, talk_in

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


@pytest.fixture
def run(qapp, tmp_path, monkeypatch, capsys):
    """Gives what `normviz export` said."""

    def export(*words, status=0):
        assert main(["export", *map(str, words)]) == status
        return capsys.readouterr().err

    monkeypatch.chdir(tmp_path)
    return export


@pytest.fixture
def talk(tmp_path):
    return talk_in(tmp_path)


def file_of(talk, *slides):
    return saved(replace(talk, talk=slides or talk.talk), Path("talk.normviz"))


def poppler(*words):
    return subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stdout


def pages_of(file):
    pages = poppler("pdftotext", "-layout", "-enc", "UTF-8", file, "-").split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


@needs_poppler
def test_a_talk_s_pdf_has_its_text_and_vector_figures_and_then_the_answers(run, talk):
    assert run(file_of(talk), "--talk", "-o", "t.pdf") == ""
    *body, last = pages = pages_of("t.pdf")
    text = " ".join(body)
    for words in ("Zeros " + MARKUP, "1 Shrinking", "a was 2.75", "B The lasso", "Try it in normviz", COLUMN):
        assert words in text
    for words in (
        "B is right.",
        "Not A. It only shrinks.",
        "2.75 ± 0.05 Three less α.",
        "Past 1.",
        "Glossary",
    ):
        assert words in last and words not in text
    assert re.findall(r"\b(lasso|ridge) Regression", last) == ["lasso", "ridge"]
    assert "\\alpha" not in text and [page.split()[-1] for page in pages] == [
        str(n + 1) for n in range(len(pages))
    ]
    assert (
        "(A4)" in poppler("pdfinfo", "t.pdf")
        and len(poppler("pdfimages", "-list", "t.pdf").splitlines()) == 2
    )


@needs_poppler
def test_a_formula_is_printed_in_its_place_in_the_sentence(run, talk):
    caption = "One.\nTwo.\nBefore $\\blacksquare\\blacksquare$ after"
    run("--lesson", file_of(talk, replace(talk.shown, caption=caption, exercise=None)), "-o", "t.pdf")
    boxes = re.findall(
        r'="([\d.]+)" yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">(?:Before|after)<',
        poppler("pdftotext", "-bbox", "t.pdf", "-"),
    )
    (_, top, left, bottom), (right, *_) = np.array(boxes, float).round().astype(int)
    poppler("pdftoppm", "-r", "72", "-gray", "-singlefile", "t.pdf", "t")
    ink = np.asarray(Image.open("t.pgm")) < 128
    assert ink[top:bottom, left:right].mean() > 0.2 and not ink[:50].any()


@needs_poppler
def test_an_exercise_is_on_the_page_of_its_figure(run, talk):
    slides = [replace(talk.shown, caption="Line.\n" * count) for count in (1, 2, 2, 3, 3, 4)]
    run("--lesson", file_of(talk, *slides), "-o", "t.pdf")
    for page in pages_of("t.pdf"):
        assert re.findall(r"Figure (\d)", page) == re.findall(r"Exercise (\d)", page)


def test_a_goal_s_explanation_is_left_out_if_it_reads_the_scene_that_reached_it(run, talk):
    goal = talk.talk[2]
    live = replace(goal, exercise=structs.replace(goal.exercise, reason="One is left at {now.alpha}."))
    run("--lesson", file_of(talk, goal, live), "-o", "t.html")
    page = Path("t.html").read_text("utf-8")
    assert "Past 1." in page and "is left at" not in page


@needs_poppler
def test_a_long_caption_flows_over_pages_with_each_word_once(run, talk):
    words = [f"word{n}" for n in range(1500)]
    run("--lesson", file_of(talk, replace(talk.shown, caption=" ".join(words))), "-o", "t.pdf")
    found = [re.findall(r"word\d+", page) for page in pages_of("t.pdf")]
    assert found[2] and [word for page in found for word in page] == words


@needs_poppler
def test_the_course_s_contents_give_each_lesson_s_page(qapp, talk, tmp_path):
    course = [
        Lesson(id, id, talk.talk[:count], part) for id, count, part in (("Oak", 3, "why"), ("Elm", 1, "deep"))
    ]
    run_task(save_handout(course, Destination(tmp_path / "c.pdf")))
    pages = pages_of(tmp_path / "c.pdf")
    listed = r"Why regularise 1 Oak (\d) Deep learning 2 Elm (\d) Answers (\d) Glossary (\d)"
    starts = "Why regularise 1 · Oak 1.1 Shrinking", "Deep learning 2 · Elm 2.1", "Answers", "Glossary"
    for page, start in zip(re.search(listed, pages[0]).groups(), starts, strict=True):
        assert pages[int(page) - 1].startswith(start)


@needs_poppler
def test_a_lesson_in_chinese(run):
    assert run("--lesson", "overfitting", "--language", "zh", "-o", "n.pdf") == ""
    text = "".join("".join(pages_of("n.pdf")).split())
    titles = lesson("overfitting").title, *(slide.title for slide in lesson("overfitting").slides), "术语表"
    assert all("".join(title.split()) in text for title in titles)


@pytest.mark.parametrize("name", ["t.pdf", "t.html"])
def test_a_slide_with_faults_keeps_its_words_and_is_named(run, talk, name):
    faulty = replace(talk.shown, views=(("restore",),), caption="Still here: {nothing} $\\frac{1$")
    said = run(file_of(talk, talk.talk[2], faulty), "--talk", "--alpha", 3, "--title", "Week 3", "-o", name)
    assert all(each in said for each in ("Step 2: restore", "“nothing”", "braces", "no effect: alpha"))
    if name.endswith("html") or shutil.which("pdftotext"):
        text = Path(name).read_text("utf-8") if name.endswith("html") else " ".join(pages_of(name))
        assert "Still here: {nothing} $\\frac{1$" in text and "Week 3" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("talk.normviz -o t.html", "--talk"),
        ("talk.normviz --talk -o t.png", ".pdf .html"),
        ("table.csv --talk -o t.pdf", "scene file"),
        ("plain.normviz --talk -o t.pdf", "holds no talk"),
        ("--lesson absent.normviz -o t.pdf", "absent.normviz"),
        ("--lesson talk.normviz -o same.pdf", "is an input"),
        ("--lesson all -o absent/t.html", "Cannot write"),
    ],
)
def test_refusals_write_nothing(run, talk, words, cause):
    Path("same.pdf").hardlink_to(file_of(talk))
    saved(replace(talk, talk=()), Path("plain.normviz"))
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert cause in run(*words.split(), status=2)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_folder_gets_figures_whatever_its_name(run, talk):
    Path("old.pdf").mkdir()
    run("--lesson", file_of(talk), "--dpi", 20, "-o", "old.pdf")
    assert sorted(file.name for file in Path("old.pdf").iterdir()) == [f"talk-{n}.png" for n in (1, 2, 3)]


@pytest.mark.parametrize("name", ["t.pdf", "t.html"])
def test_progress_only_grows_and_stopping_leaves_the_old_file(qapp, talk, tmp_path, name):
    (file := tmp_path / name).write_text("old")
    task, evaluate = save_handout([Lesson("t", "T", talk.talk[1:])], Destination(file)), Evaluator()
    wanted, shares = next(task), [0]
    while shares[-1] < (0.7 if name == "t.pdf" else 0.6):
        shares += [] if isinstance(wanted, Request) else [wanted]
        wanted = task.send(evaluate(wanted) if isinstance(wanted, Request) else None)
    task.close()
    assert shares == sorted(shares) and file.read_text() == "old"


@pytest.mark.parametrize(("limit", "has_slider"), [(250_000, True), (45_000, False)])
def test_a_page_keeps_to_its_size_by_fewer_frames_and_then_coarser_ones(
    run, talk, monkeypatch, limit, has_slider
):
    monkeypatch.setattr(web, "LESSON_BYTES", limit)
    assert run(file_of(talk, replace(talk.talk[1], controls=None)), "--talk", "-o", "t.html") == ""
    page = Path("t.html").read_bytes()
    assert len(page) <= limit and b"<picture>" in page and (b'<input type="range"' in page) == has_slider


def test_the_heaviest_steps_give_up_frames_and_then_their_sliders():
    def reel(patch):
        def weighing(size):
            return frames.Stills(stills.Still(bytes(size), (1, 1)), stills.Still(b"", (1, 1)))

        return frames.Reel(
            weighing(100), [frames.Frame(n, weighing(patch * bool(n)), "", None) for n in range(9)], "", set()
        )

    reels = {"photograph": reel(100), "lines": reel(10)}
    for room, counts in {1080: [9, 9], 700: [5, 9], 430: [3, 4], 300: [1, 3], 0: [1, 1]}.items():
        assert [len(each.frames) for each in frames.trimmed(reels, room).values()] == counts


def test_a_patch_over_the_picture_gives_the_frame_and_is_clear_elsewhere():
    def drawing(left):
        image = Image.new("RGB", (203, 101), "white")
        ImageDraw.Draw(image).rectangle((left, 30, left + 40, 70), "#f7e0cf", "#d55e00")
        return image

    own, other = drawing(10), drawing(33)
    beneath, patch = (
        Image.open(io.BytesIO(each.content)).convert("RGBA")
        for each in (stills.whole(own, False, 1e6), stills.patch(own, other, False))
    )
    assert np.array_equal(Image.alpha_composite(beneath, patch).convert("RGB"), other)
    assert patch.getbbox()[2] < 90


def test_a_slow_scene_gets_three_frames(run, talk, monkeypatch):
    monkeypatch.setattr(frames, "_SECONDS", -1)
    run(file_of(talk, talk.shown), "--talk", "-o", "t.html")
    assert Path("t.html").read_bytes().count(b"<picture>") == 1 + 3


@pytest.mark.parametrize(("own", "first"), [(1.0, {0.001, 1000}), (0.0, {1000, 1}), (0.001, {1000, 1})])
def test_the_slider_s_first_frames_span_its_range(own, first):
    others = frames.other_alphas(own, 0.001, 1000, 7)
    assert set(others[:2]) == first and sorted({own or 0.001, *others}) == [
        0.001,
        0.01,
        0.1,
        1,
        10,
        100,
        1000,
    ]


def test_the_window_hands_out_the_lesson_or_the_talk_and_spares_its_inputs(open_window, talk, tmp_path):
    app = open_window(views=["ball"])
    app.open(file := saved(replace(talk, talk=talk.talk[2:]), tmp_path / "week.normviz"))
    (command,) = (each for each in app.window.findChildren(QAction) if each.text() == "&Hand out…")
    (tmp_path / "same.pdf").hardlink_to(file)
    notices, before = [], file.read_bytes()
    app.window.exports.noticed.connect(notices.append)

    def hand_out(what, name):
        command.trigger()
        app.answer(what)
        app.choose_file(tmp_path / name)
        return (tmp_path / name).read_bytes()

    assert b"A diamond." in hand_out("Your talk", "talk.html") and notices == []
    assert hand_out("The whole course", "same.pdf") == before and "is an input" in notices.pop()
    app.window.guide.start("zeros")
    app.settle()
    assert lesson("zeros").title.encode("utf-16-be") in hand_out("This lesson", "lesson.pdf")
