"""The geometry views under every loss and penalty, with factors, row weights and an offset."""

import numpy as np
import pytest
from matplotlib.path import Path

from normviz._data.dataset import Selection
from normviz._data.sources import source_for
from normviz._engine.losses import make_loss
from normviz._engine.penalties import make_penalty
from normviz._model.request import Evaluator
from normviz._model.scene import Scene
from normviz._views.catalogue import VIEWS
from tests.engine.designs import design
from tests.engine.oracle import Oracle
from tests.engine.test_every_model import EVERY
from tests.views.showing import picture_of, with_options

ROWS = 45


class Case:
    """x, and a category's two columns. The plane cuts through their group."""

    def __init__(self, folder, loss, penalty, factor=0.5):
        random, kind = np.random.RandomState(1), np.arange(ROWS) % 3
        x, y = design("plain", ROWS, 1, loss, seed=5)
        kind = np.where(y > np.quantile(y, 0.6), np.maximum(kind, np.arange(ROWS) % 2), kind)
        times, shift = random.randint(1, 3, ROWS), random.rand(ROWS) / 4
        cells = zip(x[:, 0], np.array(list("pqr"))[kind], times, shift, y, strict=True)
        (file := folder / "t.csv").write_text(
            "x,kind,times,shift,y\n" + "\n".join(",".join(map(str, row)) for row in cells)
        )
        selection = Selection(weights="times", offset="shift", factors=(("x", factor),))
        scene = Scene.of(
            source_for(file), selection, loss=make_loss(loss), penalty=make_penalty(penalty, p=0.5)
        )
        self.scene, self.evaluate = scene.with_subject(pair=("kind=q", "x"), picked="kind=q"), Evaluator()
        self.oracle = Oracle(
            np.column_stack([x, kind == 1, kind == 2]),
            y,
            loss=loss,
            penalty=penalty,
            p=0.5,
            groups=[0, 1, 1],
            penalty_factor=[factor, 1, 1],
            sample_weight=times,
            offset=shift,
        )
        self.contour = self.picture("contour").current
        self.fit = self.contour.fit

    def picture(self, view, **options):
        return picture_of(VIEWS[view], with_options(self.scene, view, **options), self.evaluate)

    def whole(self, points):
        weights = np.tile(self.fit.weights, (len(points), 1))
        weights[:, [1, 0]] = points
        return weights

    def loss(self, points):
        return self.oracle.profile(self.whole(points))

    def term(self, points):
        return self.oracle.term(self.whole(points), self.fit.alpha)


def inside(outline, points):
    return Path(outline).contains_points(points) if len(outline) > 3 else np.zeros(len(points), dtype=bool)


def check_contour(case):
    shown, frame = case.contour, case.contour.frame
    span = np.ptp(case.loss(np.array([shown.point, (0, 0), shown.centre])))
    touching = np.vstack(shown.touching or [shown.point])
    np.testing.assert_allclose(case.loss(touching[::7]), case.fit.loss, atol=1e-3 * span)
    for ring in shown.contours[::3]:
        seen = ring[np.abs(ring - shown.point).max(axis=1) < frame.size][::9]
        assert not len(seen) or np.ptp(losses := case.loss(seen)) < 0.01 * (
            losses.mean() - case.loss([shown.centre])
        )
    points = np.random.RandomState(0).uniform(*frame.corners, (500, 2))
    excess = case.term(points) / max(case.term([shown.point])[0], 1e-300) - 1
    clear = (np.abs(excess) > 2e-3) | (excess == 0)
    np.testing.assert_array_equal(inside(shown.ball.outline, points)[clear], excess[clear] <= 0)
    if case.oracle.convex:
        assert case.loss(shown.ball.points[::3]).min(initial=np.inf) >= case.fit.loss - 1e-7


def check_prior(case):
    belief = case.picture("prior").current
    found, precision = belief.densities, belief.setting.precision
    shown = (belief.span[0] < found.x) & (found.x < belief.span[1])
    x = np.append(found.x[shown][::5], found.mode)
    points = np.column_stack([x, np.full(len(x), case.contour.point[1])])
    for costs, density in (
        (case.term(points), found.prior),
        (case.term(points) + case.loss(points), found.posterior),
    ):
        expected, drawn = np.exp(-precision * (costs - costs.min())), np.interp(x, found.x, density)
        np.testing.assert_allclose(drawn / drawn.max(), expected, atol=5e-3)
    assert (
        belief.proper
        == (case.oracle.penalty not in ("mcp", "scad", "l0"))
        != ("Improper" in belief.description)
    )
    if case.oracle.loss in ("logistic", "poisson"):
        assert precision == len(case.oracle.y)


def check_descent(case):
    race = case.picture("descent", race="proximal", rate=1.0).race
    run, nudges = race.runs[0], 1e-5 * np.eye(2)
    for before, turn, after in list(zip(run.points, run.turns, run.points[1:], strict=False))[:9:4]:
        gradient = (case.loss(before + nudges) - case.loss(before - nudges)) / 2e-5
        np.testing.assert_allclose((before - turn) / race.rate, gradient, rtol=1e-3, atol=1e-5)
        moves = np.random.RandomState(0).randn(200, 2) * np.geomspace(1e-4, 1, 200)[:, None]
        rivals = np.vstack([after, after + moves, after * [1, 0], after * [0, 1]])
        costs = ((rivals - turn) ** 2).sum(axis=1) / 2 + race.rate * case.term(rivals)
        assert costs[0] <= costs.min() + 1e-8
    # At ε = 1/curvature, a proximal step never goes uphill.
    assert np.diff(case.loss(run.points) + case.term(run.points)).max() < 1e-8


@EVERY
@pytest.mark.sweep(every=3)
def test_each_picture_is_true(loss, penalty, tmp_path):
    case = Case(tmp_path, loss, penalty)
    check_contour(case)
    check_prior(case)
    check_descent(case)


@pytest.mark.parametrize("penalty", ["lasso", "ridge", "linf", "mcp", "group-lasso"])
def test_an_unpenalised_column_makes_a_strip_and_a_flat_prior_and_is_not_shrunk(penalty, tmp_path):
    case = Case(tmp_path, "squared", penalty, factor=0)
    case.scene = case.scene.with_model(alpha=case.contour.stage.trace.alphas[0] * 0.7).with_subject(
        picked="x"
    )
    case.contour = case.picture("contour").current
    case.fit = case.contour.fit
    check_contour(case)
    assert case.contour.ball.form == "strip" and "x is not penalised" in case.contour.sentence
    prior, shrinkage = case.picture("prior").current, case.picture("shrinkage")
    assert not prior.proper and (prior.densities.prior == 1).all()
    np.testing.assert_allclose(*shrinkage.current.curves.output.T)
    assert "x is not penalised" in shrinkage.sentence
