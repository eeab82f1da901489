"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from normviz._data.samples import SAMPLES
from normviz._engine.min_norm import least_on_line
from normviz._engine.penalties import ElasticNet
from normviz._model.lessons import lessons
from normviz._views.catalogue import VIEWS
from tests.views.showing import picture, sample

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def text_of(page):
    return PAGES[page].read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def executed(page):
    names = {"__name__": __name__}
    for block in blocks(page, "python"):
        exec(block, names)
    return names


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python") or blocks(page, "sh")])
def test_the_examples_run(page, run):
    executed(page)  # they hold their own assertions
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *words = shlex.split(line)
        assert program == "normviz"
        printed = run.ok(*words)
        assert Path(words[words.index("-o") + 1]).exists() if "-o" in words else printed


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", text_of(page)):
        assert (file := PAGES[page].parent / target).exists()
        assert not heading or f"# {heading.replace('-', ' ')}\n" in file.read_text(encoding="utf-8").lower()


def test_every_view_sample_and_lesson_is_described():
    assert re.findall(r"^## (.*)", text_of("views.md"), re.MULTILINE) == list(VIEWS)
    assert [id for id in SAMPLES if f"`{id}`" not in text_of("data.md")] == []
    assert [id for id in lessons() if f"`{id}`" not in text_of("teaching.md")] == []


def test_the_example_view_draws(show):
    view = show(executed("architecture.md")["SizesView"], sample("diabetes", alpha=10.0))
    assert np.count_nonzero(view.dots.points[:, 1]) == 4


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "network"])  # which is for L1 and L2
def test_the_example_penalty_works_in_every_view(view, show):
    scene = sample("diabetes", ("bmi", "s4"), penalty=executed("architecture.md")["Berhu"](), alpha=10.0)
    assert show(VIEWS[view], scene).picture is not None


@pytest.mark.parametrize("penalty", [ElasticNet(0.3), ElasticNet(0.9), None], ids=str)
def test_a_penalty_that_is_no_lp_norm_gets_its_true_geometry(penalty):
    penalty = penalty or executed("architecture.md")["Berhu"]()
    drawn = picture("contour", sample("diabetes", ("bmi", "s4"), penalty=penalty, alpha=3.0))
    assert drawn.fit.optimality == "global"
    np.testing.assert_allclose(penalty.value(drawn.ball.outline), penalty.value(drawn.point), rtol=1e-12)
    normal, xs = np.array([1.0, -2.0]), np.linspace(-3, 3, 60_001)
    line = np.column_stack([xs, (xs - 3) / 2])
    best = line[np.argmin(penalty.value(line))]
    np.testing.assert_allclose(least_on_line(penalty, normal, 3.0), best, atol=1e-4)
