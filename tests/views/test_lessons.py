"""What each step of each lesson says, held to the numbers of its own scene."""

import math
import re
from functools import cache

import numpy as np
import pytest
from pytest import approx

from normviz._base.text import set_language
from normviz._model.lessons import lessons
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.slides import views_in
from normviz._views.narration import narration, source_of

evaluate = Evaluator()


class At:
    """`At(lesson, step).contour` is that view's picture, and `.before` the step before."""

    def __init__(self, lesson, step, **changes):
        self._place = lesson, step
        self.scene = evaluate(resolve(lessons()[lesson].steps[step].slide.scene.with_model(**changes)))

    def __getattr__(self, name):
        return evaluate(source_of(name.replace("_", "-"), self.scene))

    @property
    def tangency(self):
        return self.contour.current

    @property
    def before(self):
        return At(self._place[0], self._place[1] - 1)

    def but(self, **changes):
        return At(*self._place, **changes)

    @property
    def wildness(self):
        return np.abs(self.fit.model.lines[0] - self.fit.ground.truth[0])[16:-16].max()

    @property
    def losses(self):
        return np.array([self.network.panels[0].training, self.network.panels[0].test])

    @property
    def runs(self):
        return [run.points for run in self.descent.race.runs]


def recovered(at):
    return [p for p, x in sorted(at.min_norm.found.items()) if np.allclose(x, at.min_norm.truth)]


def gap_to(points, trail):
    return np.linalg.norm(points[:, None] - trail, axis=2).min(axis=1).max()


@cache
def checks():
    return {
        "overfitting": [
            lambda s: s.model.error < 1e-9 and s.wildness > 1,
            lambda s: s.model.norm > 100,
            lambda s: (
                s.model.loss > s.before.model.loss and s.model.norm < 5 and s.wildness < s.before.wildness / 2
            ),
            lambda s: np.abs(s.fit.model.lines[0][:, 1] - s.fit.ground.data.y.mean()).max() < 0.1,
            lambda s: (
                (study := s.resample.study).variance[-1] > 5 * study.variance[0]
                and study.squared_bias[0] > 50 * study.squared_bias[-1]
            ),
        ],
        "norms": [
            lambda s: (
                s.ball.distance == approx(math.hypot(2, 1.5))
                and np.allclose(np.hypot(*s.ball.panels[0].outline.T), 1)
            ),
            lambda s: s.ball.distance == 4 and sum(s.ball.options.a) == sum(s.ball.options.b),
            lambda s: [shape.p for shape in s.ball.panels] == [0, 0.5, 1, 2, 4, math.inf],
            lambda s: s.ball.distance > s.ball.manhattan and s.ball.midpoint > 1,
            lambda s: s.ball.distance == 2 == approx(2**1e-9 + 1.5**1e-9),
        ],
        "constraint": [
            lambda s: np.allclose(s.tangency.point, s.tangency.stage.optimum),
            lambda s: np.allclose(
                min(s.tangency.layers["objective"].lines, key=np.ptp).mean(axis=0), s.tangency.point, atol=2
            ),
            lambda s: s.tangency.constrained(s.tangency.budget) == approx((1, 1), rel=1e-3),
            lambda s: (
                s.tangency.budget > s.model.norm**2 / 2 and s.tangency.constrained(s.tangency.budget)[0] == 0
            ),
            lambda s: min(np.linalg.norm(jump[0] - jump[1]) for jump in s.tangency.stage.jumps) > 3,
        ],
        "zeros": [
            lambda s: (s.tangency.point > 0).all() and (s.tangency.point < s.tangency.stage.optimum).all(),
            lambda s: s.model.weights["s4"] == 0 < s.model.weights["bmi"] and s.contour.panels[1].point.all(),
            lambda s: (
                len(s.tangency.layers["gradients"].fan)
                and s.but(alpha=25.0).model.used == s.but(alpha=40.0).model.used == 1
            ),
            lambda s: (
                s.tangency.layers["corners"].share > 0.5
                and s.but(penalty=At("zeros", 0).scene.penalty).tangency.layers["corners"].share == 0
            ),
            lambda s: 1 < s.model.used < s.model.columns,
        ],
        "relaxation": [
            lambda s: np.count_nonzero(s.min_norm.point) == 1,
            lambda s: (
                recovered(s) == [0, 1]
                and s.min_norm.found[2].all()
                and s.min_norm.subsets == sum(math.comb(30, k) for k in range(5))
            ),
            lambda s: recovered(s) == [0],
            lambda s: (
                s.shrinkage.current.output == s.shrinkage.input
                and np.nanmax(s.shrinkage.panels[1].curves.output)
                > np.nanmax(s.shrinkage.panels[1].curves.output[:, 1])
            ),
            lambda s: np.flatnonzero(np.isnan(s.path.curves.axis.alphas)).tolist() == [4],
        ],
        "selection": [
            lambda s: (s.model.matter, s.model.used) == (12, 100),
            lambda s: s.model.used == 100 and s.model.norm < s.before.model.norm,
            lambda s: s.model.used < 16 and s.model.found >= 10,
            lambda s: s.model.false > s.model.matter == s.model.found,
            lambda s: (
                np.median((shares := s.resample.selected)[(true := s.coefficients.truth != 0)]) > 0.9
                and shares[~true].mean() < 0.1
            ),
        ],
        "weight-decay": [
            lambda s: np.allclose(
                s.descent.race.runs[0].turns[0], (1 - s.descent.race.rate * s.model.alpha) * s.runs[0][0]
            ),
            lambda s: (
                np.allclose(s.runs[0][59], s.runs[0][60])
                and not np.allclose(s.descent.race.runs[0].turns[59], s.runs[0][60])
            ),
            lambda s: s.descent.race.rate > s.descent.race.stable_rate and s.descent.race.runs[0].diverged,
            lambda s: (
                s.runs[0].all()
                and s.runs[0][-30:, 1].min() < 0 < s.runs[0][-30:, 1].max()
                and not s.runs[1][-30:, 1].any()
            ),
            lambda s: (
                np.linalg.norm(s.runs[0][-1] - s.tangency.point) < 0.5
                and np.linalg.norm(s.runs[1][-1] - s.tangency.point) > 5
            ),
            lambda s: (
                gap_to(s.runs[0], s.tangency.stage.trail) < 0.1 * np.linalg.norm(s.tangency.stage.optimum)
            ),
        ],
        "eigenvectors": [
            lambda s: (
                gap_to(
                    (ellipses := s.tangency.layers["quadratic"].lines)[0],
                    (true := np.vstack(s.tangency.contours)),
                )
                < gap_to(ellipses[-1], true) / 3
            ),
            lambda s: np.allclose(
                s.tangency.point,
                np.linalg.solve(
                    (H := np.cov(s.tangency.stage.problem.Z.T, bias=True)) + 0.6 * np.eye(2),
                    H @ s.tangency.stage.optimum,
                ),
            ),
            lambda s: (
                s.eigen.factors[0] > 2 * s.eigen.factors[1]
                and np.allclose(s.tangency.layers["eigen"].after.sum(axis=0), s.tangency.point)
            ),
            lambda s: (
                ((s.eigen.factors > 0.5) == (s.eigen.spectrum.eigenvalues > 0.3)).all()
                and s.eigen.degrees_of_freedom < 7
            ),
        ],
        "collinearity": [
            lambda s: s.eigen.condition > 10_000,
            lambda s: (s.resample.cloud.std(axis=0) > 2000).all(),
            lambda s: (
                s.eigen.condition < 500
                and (s.resample.cloud.std(axis=0) < s.before.resample.cloud.std(axis=0) / 5).all()
            ),
            lambda s: (
                s.model.weights["s3"] < -(free := s.but(alpha=0.0).model).weights["s3"] < 0
                and s.model.norm < free.norm
            ),
        ],
        "priors": [
            lambda s: s.prior.current.densities.mean == approx(s.model.weights["s4"], rel=1e-4),
            lambda s: 0 < s.model.weights["s4"] < s.before.model.weights["s4"],
            lambda s: (
                (found := s.prior.current.densities).x[found.posterior.argmax()] == 0 == s.model.weights["s4"]
            ),
            lambda s: s.prior.current.densities.mean > 0.5 and s.model.weights["s4"] == 0,
            lambda s: (
                (np.abs(s.shrinkage.current.curves.slope[:, 1]) == 27).all()
                and np.ptp(np.divide(*s.shrinkage.panels[1].curves.slope.T)) < 1e-9
            ),
        ],
        "networks": [
            lambda s: s.losses[0] < 0.01 and s.losses[1] > 0.5,
            lambda s: s.losses[1] < s.before.losses[1] / 2,
            lambda s: np.mean(s.network.panels[0].weights == 0) > 0.7 and s.losses[1] < 0.3,
            lambda s: not s.scene.options and s.losses[0] > At("networks", 1).losses[0],
            lambda s: (s.losses > 1.15 * s.before.losses).all(),
            lambda s: all(panel.test < 0.6 * s.losses[1] for panel in s.network.panels[1:]),
            lambda s: all(panel.test < 0.8 * s.losses[1] for panel in s.network.panels[1:]),
        ],
        "choosing-alpha": [
            lambda s: (
                (np.diff((errors := s.validation.errors).training) <= 0).all()
                and errors.curve.mean[-1] > 2 * errors.curve.mean.min()
            ),
            lambda s: s.model.alpha == (curve := s.validation.errors.curve).alphas[curve.mean.argmin()],
            lambda s: s.model.alpha > s.before.model.alpha and s.model.used < s.before.model.used,
            lambda s: s.model.alpha == s.validation.errors.curve.alpha_min,
            lambda s: (
                np.ptp(np.log10([each.alpha_min for each in s.validation.errors.earlier])) > 1
                and np.ptp([each.mean.min() for each in s.validation.errors.earlier]) < 100
            ),
        ],
    }


@pytest.mark.parametrize("id", lessons())
def test_each_step_is_true(id):
    steps = lessons()[id].steps
    assert 4 <= len(steps) == len(checks()[id]) <= 8
    assert any(step.question for step in steps) or id == "relaxation"
    assert not steps[-1].question
    for place, (step, check) in enumerate(zip(steps, checks()[id], strict=True)):
        at = At(id, place)
        assert check(at), f"step {place + 1}"
        for view in views_in(step.slide.views):
            assert getattr(at, view) is not None
        english, formula = evaluate(narration(step))
        assert "{" not in english and bool(formula) == bool(step.formula)


def test_a_lesson_speaks_chinese_with_the_same_numbers():
    step = lessons()["zeros"].steps[1]
    english = Evaluator()(narration(step))[0]
    set_language("zh")
    chinese = Evaluator()(narration(step))[0]
    assert "稀疏" in chinese and re.findall(r"\d+\.\d", chinese) == re.findall(r"\d+\.\d", english) == [
        "16.2"
    ]
