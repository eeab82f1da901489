"""Exported figures, read back with independent tools."""

import csv
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter

import normviz
from normviz._model.scene_file.reading import read_document
from normviz._model.slides import use_data
from normviz._views.catalogue import VIEWS
from tests.views.showing import data_for

NAMES = ["age<30 & <b>", "面积", "=1+1", "target"]


@pytest.fixture
def table():
    values = np.random.RandomState(0).randn(30, 4) @ np.triu(np.ones((4, 4)))
    with Path("t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([NAMES, *values])
    return "t.csv"


def blurred(file):
    return np.asarray(
        Image.open(file).convert("L").resize((900, 700)).filter(ImageFilter.GaussianBlur(2.5)), dtype=float
    )


@pytest.mark.skipif(
    not (shutil.which("rsvg-convert") and shutil.which("pdftoppm")), reason="needs rsvg and poppler"
)
def test_png_svg_and_pdf_look_alike_and_keep_their_text(run, table):
    views = [word for view in ("contour", "path", "descent", "coefficients") for word in ("--view", view)]
    for kind in ("png", "svg", "pdf"):
        run.ok("export", table, *views, "--language", "zh", "--dpi", 128, "-o", f"f.{kind}")
    subprocess.run(["rsvg-convert", "-w", "1792", "f.svg", "-o", "svg.png"], check=True)
    subprocess.run(["pdftoppm", "-png", "-r", "128", "-singlefile", "f.pdf", "pdf"], check=True)
    assert blurred("f.png").std() > 10
    for other in ("svg.png", "pdf.png"):
        assert np.abs(blurred(other) - blurred("f.png")).max() < 40
    drawing = ElementTree.parse("f.svg").getroot()
    assert not list(drawing.iter("{http://www.w3.org/2000/svg}image")) and b"/Image" not in Path(
        "f.pdf"
    ).read_bytes().replace(b"/ImageB", b"").replace(b"/ImageC", b"")
    in_pdf = subprocess.run(["pdftotext", "f.pdf", "-"], capture_output=True, text=True, check=True).stdout
    for text in ("".join(drawing.itertext()), in_pdf):
        assert all(name in text for name in [*NAMES[:3], "系数"])


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.sweep(every=3)
def test_each_view_exports_the_same_picture_every_time(run, view):
    for name in ("a.png", "b.png"):
        run.ok("export", data_for(view), "--view", view, "--size", "500x400", "--alpha", 0.01, "-o", name)
    assert (run.err, Image.open("a.png").size) == ("", (500, 400))
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes() and blurred("a.png").std() > 4


def test_size_transparency_and_greys(run):
    run.ok(
        "export",
        "sample:diabetes",
        "--view",
        "path",
        "--size",
        "10.16x7.62cm",
        "--dpi",
        100,
        "--transparent",
        "--preset",
        "greys",
        "-o",
        "f.png",
    )
    image = Image.open("f.png")
    pixels = np.asarray(image, dtype=int)
    assert (image.size, round(image.info["dpi"][0])) == ((400, 300), 100)
    assert (pixels[..., 3] == 0).mean() > 0.6 and np.ptp(pixels[..., :3], axis=2).max() == 0


def test_a_sweep_has_fixed_axes(run):
    run.ok(
        "export",
        "sample:sandbox",
        "--view",
        "path",
        "--sweep",
        "p",
        "--frames",
        4,
        "--dpi",
        50,
        "-o",
        "f.png",
    )
    frames = [np.asarray(Image.open(file)) for file in sorted(Path().glob("f-0*.png"))]
    assert len(frames) == 6 and not np.array_equal(frames[0], frames[1])
    assert all(
        np.array_equal(frame[-29:-12], frames[0][-29:-12])
        and np.array_equal(frame[60:, :22], frames[0][60:, :22])
        for frame in frames
    )


@pytest.mark.parametrize(("view", "frames"), [("contour", 5), ("min-norm", 31)])
def test_gifs(run, view, frames):
    run.ok("export", "sample:sandbox", "--view", view, "--frames", 5, "--dpi", 40, "-o", "f.gif")
    assert Image.open("f.gif").n_frames == frames


def test_a_lesson_gives_a_figure_for_each_step(run):
    run.ok("export", "--lesson", "zeros", "--dpi", 36, "-o", "slides/new")
    assert [Image.open(file).size for file in Path("slides/new").iterdir()] == [(480, 270)] * 6


@pytest.mark.parametrize(("view", "rows"), [("path", 101), ("coefficients", 5), ("validation", 101)])
def test_numbers_as_csv_run_no_formula(run, table, view, rows):
    run.ok("export", table, "--view", view, "-o", "n.csv")
    cells = list(csv.reader(Path("n.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert len(cells) == rows
    assert any("'=1+1" in row for row in cells) == (view != "validation")


def test_alpha_is_named_only_where_a_view_uses_the_data(run):
    run.ok("export", "sample:longley", "--view", "ball", "--dpi", 30, "-o", "ball.png")
    assert not run.err
    run.ok("export", "sample:longley", "--view", "ball", "-o", "ball.normviz")
    assert "No --alpha was given" in run.err
    assert not normviz.plot("sample:longley", views=["ball", "ball"]).notices
    assert {id: use_data([id]) for id in VIEWS} == {id: kind.needs_data for id, kind in VIEWS.items()}


def test_one_feature_gets_its_curve_in_place_of_contours(run):
    run.ok("export", "sample:outliers", "-o", "line.normviz")
    assert read_document(Path("line.normviz")).shown.views == (("fit",), ("path", "coefficients"))
    assert "two features" in run.refuses("export", "sample:outliers", "--view", "contour", "-o", "line.png")
