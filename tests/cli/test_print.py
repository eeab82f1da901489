"""Figures for print, read back from their files."""

import csv
import json
import re
import shlex
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import normviz
from normviz._views.catalogue import VIEWS
from tests.views.showing import data_for

PATH = "sample:diabetes", "--view", "path", "--alpha", 5


def words(run, *arguments):
    run.ok("export", *arguments, "-o", "f.svg")
    texts = ElementTree.parse("f.svg").iter("{http://www.w3.org/2000/svg}text")
    return ["".join(each.itertext()).strip() for each in texts]


def table(*names):
    values = np.random.RandomState(0).randn(30, len(names)) @ np.triu(np.ones((len(names),) * 2))
    with Path("t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([names, *values])
    return "t.csv"


def test_bare_has_no_sentence_or_cursor(run):
    assert sum("α = 5" in each for each in words(run, *PATH)) == 2
    bare = words(run, *PATH, "--bare")
    assert "bmi" in bare and not any("α =" in each for each in bare)
    assert sum("α = 5" in each for each in words(run, *PATH, "--preset", "paper", "--no-bare")) == 2


def test_the_paper_preset_names_its_model(run):
    path = words(run, *PATH, "--preset", "paper", "--penalty", "mcp")
    assert "MCP, γ = 3" in " ".join(path) and not any("α =" in each for each in path)
    bars = words(run, "sample:diabetes", "--view", "coefficients", "--alpha", 5, "--preset", "paper")
    assert "Lasso (L1), α = 5" in " ".join(bars)


def test_a_title_labels_and_limits(run):
    flags = shlex.split("--title 'A <b> & B' --xlabel strength --ylabel size --xlim 1 20 --ylim -1e1 30")
    found = set(words(run, *PATH, *flags))
    assert {"A <b> & B", "strength", "size", "1", "2", "20", "−10", "30"} <= found
    assert not {"α", "0.1", "−20"} & found


def test_one_panel_alone(run):
    eigen = "sample:diabetes", "--view", "eigen"
    whole, second = words(run, *eigen), words(run, *eigen, "--panel", 2)
    assert any("shrinkage factor" in each for each in whole) and any("eigenvalue" in each for each in second)
    assert not any("shrinkage factor" in each for each in second)
    assert "no panel 9" in run.refuses("export", *eigen, "--panel", 9, "-o", "g.png")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--xlim", 0, 1), "logarithmic"),
        (("--ylim", 2, 1), "smaller first"),
        (("--ylim", 0, "nan"), "finite"),
        (("--panel", 0), "from 1"),
        (("--notation", "mu"), "lambda"),
        (("--title", "LONG " * 99, "--size", "3x2in", "--preset", "slide"), "no room"),
    ],
)
def test_bad_options_are_refused(run, flags, cause):
    assert cause in run.refuses("export", *PATH, *flags, "-o", "f.png") and not Path("f.png").exists()


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.sweep(every=3)
def test_lambda_leaves_no_alpha_and_changes_no_number(run, view):
    scene = data_for(view), "--view", view, "--alpha", 0.01
    before, after = (" ".join(words(run, *scene, "--notation", each)) for each in ("alpha", "lambda"))
    assert not re.search(r"α|\bw\b", after) and after.count("λ") == before.count("α")
    assert re.findall(r"\d", before) == re.findall(r"\d", after)


def test_lambda_spares_the_users_own_words(run):
    flags = shlex.split("--view path --view contour --notation lambda --title 'α and w' --unpenalised w")
    found = words(run, table("w", "α", "α-tocopherol", "y"), *flags, "--target", "y", "--alpha", 0.1)
    assert {"w†", "α", "λ"} <= set(found) and "β" not in found and run.err == ""
    assert all(text in "".join(found) for text in ("α-tocopherol", "αand w"))  # Qt parts Greek from Latin


def test_the_options_are_saved_with_the_scene(run):
    flags = "--title", "Mine", "--bare", "--notation", "lambda", "--xlim", 1, 10, "--ylabel", "", "--panel", 1
    run.ok("export", *PATH, *flags, "-o", "s.normviz")
    assert words(run, "s.normviz") == words(run, *PATH, *flags) != words(run, *PATH)
    with zipfile.ZipFile("s.normviz") as good, zipfile.ZipFile("bad.normviz", "w") as bad:
        contents = json.loads(good.read("scene.json"))
        contents["shown"]["axes"]["path"]["xlim"] = [1, "x"]
        for name in good.namelist():
            bad.writestr(name, json.dumps(contents) if name == "scene.json" else good.read(name))
    assert "xlim" in run.refuses("export", "bad.normviz", "-o", "f.png")


def test_a_tiff_has_the_pixels_and_resolution_of_the_png(run):
    for name in ("f.png", "f.tif"):
        run.ok("export", *PATH, "--size", "4x3in", "--dpi", 100, "-o", name)
    with Image.open("f.png") as png, Image.open("f.tif") as tiff:
        assert (tiff.format, tiff.info["dpi"]) == ("TIFF", (100, 100)) and np.array_equal(png, tiff)
    for _ in range(2):  # the second time replaces the first's frames
        run.ok("export", *PATH, "--size", "300x200", "--sweep", "alpha", "--frames", 2, "-o", "film.tiff")
    with Image.open("film-002.tiff") as frame:
        assert np.asarray(frame).shape == (200, 300, 3)


def test_characters_with_no_font_give_one_notice(run):
    unassigned = "\U000e0fff"
    views = "--view", "path", "--view", "coefficients", "--alpha", 0.01, "--target", "y"
    run.ok("export", table(f"a{unassigned}", f"b{unassigned}", "面积", "y"), *views, "-o", "f.png")
    assert run.err.count("U+") == run.err.count("U+E0FFF") == 1


def test_a_long_axis_title_is_not_cut(run):
    label = "the concentration of low-density lipoprotein cholesterol at the first visit"
    assert label in " ".join(words(run, *PATH, "--preset", "paper", "--ylabel", label))


@pytest.mark.parametrize("compare", [(), ("--compare", "ridge")], ids=["one model", "two"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_exports_a_table_of_numbers(run, view, compare):
    data = "sample:polynomial" if view == "network" else data_for(view, table("=1+1", "b", "y"))
    run.ok("export", data, "--view", view, "--alpha", 0.05, *compare, "-o", "f.csv")
    with Path("f.csv").open(encoding="utf-8-sig", newline="") as file:
        headings, *rows = csv.reader(file)
    assert len(set(headings)) == len(headings) > 1 and {len(row) for row in rows} == {len(headings)}
    cells = [cell for row in (headings, *rows) for cell in row]
    assert not any(cell.startswith(("=", "np.", "[", "(np.")) or cell in ("nan", "None") for cell in cells)
    numbers = pd.read_csv("f.csv").select_dtypes("number")
    assert (numbers.nunique() > 1).any()


def test_the_paper_preset_names_each_model_once_outside_the_key(run):
    two = "sample:diabetes", "--compare", "ridge", "--alpha", 5, "--preset", "paper", "--view", "contour"
    text = " ".join(words(run, *two)).replace("Lasso (L1) region", "", 1).replace("Ridge (L2) region", "", 1)
    assert (text.count("Lasso"), text.count("Ridge"), text.count("Lasso (L1), α = 5")) == (1, 1, 1)
    assert "Lasso" not in " ".join(words(run, *two, "--panel", 2))


def test_a_paper_column_grows_to_give_thirty_long_names_a_row_each(run):
    bars = "sample:breast-cancer", "--view", "coefficients", "--penalty", "ridge", "--preset", "paper"
    assert set(normviz.load(bars[0]).names) <= set(words(run, *bars))
    for size, is_tall in (((), True), (("--size", "3.4x2.8in"), False)):
        run.ok("export", *bars, *size, "--dpi", 100, "-o", "f.png")
        with Image.open("f.png") as image:
            assert image.width == 340 and (image.height > 280) == is_tall


def test_three_models_contours_on_paper_take_two_rows(run):
    three = "sample:sandbox", "--compare", "ridge", "--compare", "linf", "--view", "contour"
    assert words(run, *three, "--preset", "paper").count("x2 (standardised coefficient)") == 3
