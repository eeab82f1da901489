"""The manual's examples run, and its links lead somewhere."""

import re
import runpy
import shlex
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize

import normviz
from normviz._data.samples import SAMPLES
from normviz._engine.losses import LOSSES
from normviz._engine.min_norm import least_on_line
from normviz._engine.penalties import PENALTIES, ElasticNet, Lasso
from normviz._model.lessons import lessons
from normviz._views.catalogue import VIEWS
from tests.views.showing import TABLE_VIEWS, picture, sample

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


@pytest.mark.parametrize("view", TABLE_VIEWS)
def test_the_example_penalty_works_in_every_view(view, show):
    scene = sample("diabetes", ("bmi", "s4"), penalty=executed("architecture.md")["Berhu"](), alpha=10.0)
    assert show(VIEWS[view], scene).picture is not None


@pytest.mark.parametrize("penalty", [ElasticNet(0.3), ElasticNet(0.9), None], ids=str)
def test_a_penalty_that_is_no_lp_norm_gets_its_true_geometry(penalty):
    penalty = penalty or executed("architecture.md")["Berhu"]()
    drawn = picture("contour", sample("diabetes", ("bmi", "s4"), penalty=penalty, alpha=3.0)).current
    assert drawn.fit.optimality == "global"
    np.testing.assert_allclose(penalty.value(drawn.ball.outline), penalty.value(drawn.point), rtol=1e-12)
    normal, xs = np.array([1.0, -2.0]), np.linspace(-3, 3, 60_001)
    line = np.column_stack([xs, (xs - 3) / 2])
    best = line[np.argmin(penalty.value(line))]
    np.testing.assert_allclose(least_on_line(penalty, normal, 3.0), best, atol=1e-4)


def test_the_example_penalty_gets_its_true_thresholding_curve_prior_and_ball():
    def berhu(w):
        return np.abs(w) + np.maximum(np.abs(w) - 0.5, 0) ** 2

    scene = sample("sandbox", penalty=executed("architecture.md")["Berhu"](knee=0.5), alpha=0.1)
    rule, grid = picture("shrinkage", scene).current, np.linspace(-4, 4, 8001)
    for given, result in rule.curves.output[np.abs(rule.curves.output[:, 0]) < 3][::5]:
        costs = rule.curvature * (grid - given) ** 2 / 2 + 0.1 * berhu(grid)
        assert result == pytest.approx(grid[costs.argmin()], abs=1e-3)
    belief = picture("prior", scene).current
    expected = np.exp(-belief.setting.precision * 0.1 * berhu(belief.densities.x))
    np.testing.assert_allclose(belief.densities.prior, expected, atol=1e-12)
    flat, solid = (picture("ball", scene, solid=solid).current for solid in (False, True))
    for points in (flat.outline, solid.mesh):
        np.testing.assert_allclose(berhu(points).sum(axis=-1), 1.25)


@pytest.fixture
def examples():
    names = executed("architecture.md")
    PENALTIES.append(names["Berhu"])
    LOSSES.append(names["Expectile"])
    yield names
    PENALTIES.pop()
    LOSSES.pop()


def test_the_example_loss_and_penalty_reach_the_api_the_command_line_and_scenes(examples, run):
    data = normviz.load("sample:diabetes")
    fit = normviz.fit(data.X, data.y, alpha=2, loss="expectile", tau=0.9, penalty="berhu", knee=5)
    Z = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0)

    def objective(x):  # the intercept, then the weights' positive and negative parts
        sizes, r = x[1:11] + x[11:], data.y - x[0] - Z @ (x[1:11] - x[11:])
        return (np.abs(0.9 - (r < 0)) * r**2).mean() + 2 * (sizes + np.maximum(sizes - 5, 0) ** 2 / 10).sum()

    best = minimize(objective, np.zeros(21), bounds=[(0, None)] * 21, options={"ftol": 1e-14})
    assert fit.optimality == "global" and fit.objective == pytest.approx(best.fun, rel=1e-7)

    flags = "--alpha", 2, "--loss", "expectile", "--tau", 0.9, "--penalty", "berhu", "--knee", 5
    run.ok("export", "sample:diabetes", *flags, "-o", "s.normviz")
    assert list(run.json("fit", "s.normviz")["coefficients"].values()) == pytest.approx(fit.coef)
    assert "from 0.01 to 0.99" in run.refuses("fit", "s.normviz", "--tau", 1)


@pytest.mark.parametrize("view", [view for view in TABLE_VIEWS if view != "double-descent"])  # least squares
def test_the_example_loss_works_in_every_view(view, show):
    loss = executed("architecture.md")["Expectile"]()
    scene = sample("diabetes", ("bmi", "s4"), loss=loss, penalty=Lasso(), alpha=10.0)
    assert show(VIEWS[view], scene).picture is not None


def test_the_textbook_figures_are_accepted_and_one_is_drawn(tmp_path):
    figures = runpy.run_path(str(ROOT / "docs" / "textbook_figures.py"))["FIGURES"]
    made = {number: normviz.plot(**arguments) for number, arguments in figures.items()}
    assert list(made) == [f"6.{number}" for number in range(4, 14)]
    made["6.7"].save(tmp_path / "f.svg", preset="paper", notation="lambda")
    words = "".join(re.findall(r">([^<\n]+)<", (tmp_path / "f.svg").read_text(encoding="utf-8")))
    assert "Lasso (L1), λ = 29" in words and "Ridge (L2), λ = 3.02" in words
