"""An export replaces no input, and no file that the user did not name but its own earlier output."""

import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest
from PIL import Image

from normviz._base.resources import resource

TABLE = "a,b,y\n" + "".join(f"{n % 7},{n % 3},{n * n}\n" for n in range(20))
SMALL = "--view", "path", "--dpi", 30


@pytest.fixture
def table(run):
    Path("t.csv").write_text(TABLE)
    return "t.csv"


def files():
    return {str(file): file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def refused_harmlessly(run, *words):
    before = files()
    reason = run.refuses("export", *words)
    assert files() == before
    return reason


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
def test_the_input_is_never_replaced(run, table, link):
    other = Path(table).absolute() if link is None else Path("other.csv")
    if link:
        link(other, table)
        if not other.exists():
            pytest.skip("this system makes no such links")
    assert "an input" in refused_harmlessly(run, table, "--view", "path", "-o", other)


def test_nor_is_a_scene_or_a_sample(run, table):
    run.ok("export", table, "-o", "s.normviz")
    assert "an input" in refused_harmlessly(run, "s.normviz", "--alpha", 1, "-o", "s.normviz")
    sample = resource("samples", "longley.csv")
    assert sample.exists() and "an input" in run.refuses("export", "sample:longley", "-o", sample)


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.gif", "a.csv", "a.py", "a.normviz"])
def test_a_write_protected_file_stays(run, table, name):
    Path(name).write_text("old")
    Path(name).chmod(0o444)
    assert "write-protected" in refused_harmlessly(run, table, *SMALL, "-o", name)


@pytest.mark.parametrize("words", [["none/a.png"], ["none/a.py"], ["none/a.svg", "--sweep", "alpha"]])
def test_the_destination_is_checked_before_the_table_is_even_read(run, words):
    assert "Cannot write" in run.refuses("export", "absent.csv", "-o", *words)


@pytest.mark.skipif(sys.platform != "win32", reason="only there does a reader hold a file")
def test_a_file_that_another_program_holds_is_waited_for_a_little(run, table):
    Path("a.csv").write_text("old")
    with Path("a.csv").open() as held:
        assert "Cannot write" in refused_harmlessly(run, table, "-o", "a.csv")
        with mock.patch("time.sleep", lambda _: held.close()):
            run.ok("export", table, "-o", "a.csv")
    assert "alpha" in Path("a.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("source", ["t.csv", "fit-data.csv"])
def test_a_script_s_data_replace_no_other_file(run, table, source):
    shutil.copy(table, "fit-data.csv")
    run.ok("export", source, "-o", "fit.py")
    assert Path("fit-data.csv").read_text() == TABLE
    assert "fit-data-2.csv" in run.err and "fit-data-2.csv" in Path("fit.py").read_text(encoding="utf-8")


def test_a_script_replaces_its_own_data_and_not_another_script_s(run, table):
    run.ok("export", table, "-o", "fit.py")
    run.ok("export", table, "-o", "fit.R")
    theirs = Path("fit-data-2.csv").read_bytes()
    run.ok("export", "sample:longley", "-o", "fit.py")
    assert set(files()) == {"t.csv", "fit.py", "fit.R", "fit-data.csv", "fit-data-2.csv"}
    assert "TOTEMP" in Path("fit-data.csv").read_text() and Path("fit-data-2.csv").read_bytes() == theirs


@pytest.mark.parametrize("since", ["edited", "protected", "made the input"])
def test_a_script_s_own_data_stay_once_they_are_the_user_s(run, table, since):
    run.ok("export", table, "-o", "fit.py")
    data = Path("fit-data.csv")
    if since == "edited":
        data.write_text(TABLE + "1,2,3\n")
    data.chmod(0o444 if since == "protected" else 0o644)
    before = data.read_bytes()
    run.ok("export", data if since == "made the input" else table, "--drop", "b", "-o", "fit.py")
    assert data.read_bytes() == before and Path("fit-data-2.csv").exists()


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_film_takes_the_place_of_its_earlier_self_whole(run, table, kind):
    for frames in (4, 2):
        run.ok("export", table, *SMALL, "--sweep", "alpha", "--frames", frames, "-o", f"f.{kind}")
    assert set(files()) == {"t.csv", f"f-001.{kind}", f"f-002.{kind}"}
    if kind == "png":
        with Image.open("f-001.png") as image:
            image.verify()
    elif kind == "svg":
        assert ElementTree.parse("f-001.svg").getroot().tag.endswith("svg")
    elif shutil.which("pdfinfo"):
        assert subprocess.run(["pdfinfo", "f-001.pdf"], capture_output=True, check=True).stderr == b""


@pytest.mark.parametrize("name", ["f-001.svg", "f-007.svg"])
@pytest.mark.parametrize("made", ["by someone else", "by editing a frame", "by copying a frame"])
def test_a_film_neither_replaces_nor_joins_other_files(run, table, name, made):
    film = table, *SMALL, "--sweep", "alpha", "--frames", 2, "-o", "f.svg"
    run.ok("export", *film)
    first, second = Path("f-001.svg").read_bytes(), Path("f-002.svg").read_bytes()
    contents = {"by editing a frame": first.replace(b"<title>", b"<title>My "), "by copying a frame": second}
    Path(name).write_bytes(contents.get(made, b"mine"))
    assert name in refused_harmlessly(run, *film)


def test_a_lesson_s_figures_replace_only_their_earlier_selves(run):
    lesson = "--lesson", "norms", "--format", "svg", "-o", "out"
    for _ in range(2):
        run.ok("export", *lesson)
    Path("out/norms-2.svg").write_text("mine")
    assert "norms-2.svg" in refused_harmlessly(run, *lesson)


@pytest.mark.parametrize(
    "words", [["a.png"], ["a.gif", "--frames", 2], ["a.pdf", "--sweep", "p", "--frames", 2]]
)
def test_an_export_with_nothing_to_draw_is_refused(run, words):
    assert "100 inputs" in refused_harmlessly(run, "sample:khan", "--view", "network", "-o", *words)
