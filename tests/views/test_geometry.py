"""The geometry views' numbers, against independent truth."""

import math
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path
from scipy.integrate import quad
from scipy.optimize import minimize_scalar

import normviz
from normviz._data.sandbox import Sandbox
from normviz._data.table import Table
from normviz._engine.losses import Huber, Poisson
from normviz._engine.penalties import (
    L0,
    MCP,
    SCAD,
    AdaptiveLasso,
    ElasticNet,
    GroupLasso,
    Lasso,
    LInf,
    Lp,
    Ridge,
)
from normviz._model.scene import Scene, opening_scene
from normviz._views.contour.view import ContourView
from normviz._views.eigen import EigenView
from normviz._views.kit.theme import LIGHT
from tests.engine import truth
from tests.engine.oracle import Oracle
from tests.views.showing import picture, sample

SHAPED = [Lasso(), Ridge(), ElasticNet(0.7), Lp(0.5), Lp(4), LInf()]


def model_of(penalty):
    return {"penalty": penalty.id, **penalty.parameters}


def contour(scene, **options):
    return picture("contour", scene, **options).current


def loss_on_slice(shown, points):
    problem, weights = shown.stage.problem, np.tile(shown.fit.weights, (len(points), 1))
    weights[:, list(shown.stage.pair)] = points
    return np.array(
        [
            minimize_scalar(lambda b, w=w: truth.loss_of(b + problem.Z @ w, problem.y, problem.loss.id)).fun
            for w in weights
        ]
    )


@pytest.mark.parametrize("penalty", SHAPED, ids=str)
@pytest.mark.parametrize("name", ["diabetes", "two-class"])
def test_the_contour_and_the_ball_touch_at_the_solution(name, penalty):
    shown = contour(sample(name, penalty=penalty))
    data = normviz.load(f"sample:{name}")
    fit = normviz.fit(
        data.X, data.y, alpha=shown.fit.alpha, loss=shown.stage.problem.loss.id, **model_of(penalty)
    )
    np.testing.assert_allclose(
        shown.point, (fit.coef * data.X.std(axis=0))[list(shown.stage.pair)], atol=1e-6
    )
    np.testing.assert_allclose(loss_on_slice(shown, shown.touching[0][::9]), shown.fit.loss, rtol=1e-3)
    whole = np.tile(shown.fit.weights, (len(shown.ball.outline), 1))
    whole[:, list(shown.stage.pair)] = shown.ball.outline
    np.testing.assert_allclose(truth.penalty_of(whole, **model_of(penalty)), shown.fit.penalty)
    assert loss_on_slice(shown, shown.ball.outline[::4]).min() >= shown.fit.loss * (1 - 1e-9)


@pytest.mark.parametrize("penalty", SHAPED, ids=str)
def test_the_gradients_cancel(penalty):
    gradients = contour(sample("diabetes", ("bmi", "s4"), penalty=penalty), layers=("gradients",)).layers[
        "gradients"
    ]
    assert np.abs(gradients.loss).max() > 0.1
    np.testing.assert_allclose(gradients.loss + gradients.penalty, 0, atol=1e-6)


@pytest.mark.parametrize("budget", [5, 30, 50])
def test_a_budget_gives_its_own_alpha(budget):
    alpha, slack = contour(opening_scene()).constrained(budget)
    assert slack == 1
    assert contour(opening_scene().with_model(alpha=alpha)).budget == pytest.approx(budget)


@pytest.mark.parametrize(
    ("penalty", "factor"),
    [
        *(
            (each, 1)
            for each in (Lasso(), ElasticNet(), Lp(0.5), L0(), Ridge(), MCP(), SCAD(), AdaptiveLasso())
        ),
        *((Lasso(), 0), (MCP(), 2), (AdaptiveLasso(), 2)),
    ],
    ids=str,
)
@pytest.mark.sweep(every=3)
def test_the_corner_map_agrees_with_the_solver(penalty, factor):
    sandbox = Sandbox(angle=110, stretch=2.0)
    scene = Scene.of(sandbox, standardize=False, penalty=penalty, alpha=0.3)
    scene = scene.with_selection(factors=(("x1", factor),)).with_subject(pair=("x2", "x1"))
    corners = contour(scene, layers=("corners",)).layers["corners"]
    points = np.random.RandomState(0).uniform(-3, 3, (60, 2))
    shaded = sum(Path(ring).contains_points(points[:, ::-1]).astype(int) for ring in corners.region) % 2 == 1
    zero = []
    for x, y in points:
        *X, target = (column.values for column in replace(sandbox, x=x, y=y).read().columns)
        zero.append(
            not normviz.fit(
                np.transpose(X),
                target,
                alpha=0.3,
                standardize=False,
                penalty_factor=[factor, 1],
                **model_of(penalty),
            ).coef.all()
        )
    assert np.count_nonzero(shaded != np.array(zero)) <= 1  # a point may lie within a grid cell of the border
    assert corners.share == pytest.approx(np.mean(np.compress(np.hypot(*points.T) < 3, zero)), abs=0.2)


def test_the_lassos_share_of_the_disc_is_two_strips():
    scene = Scene.of(Sandbox(stretch=1.0), standardize=False, alpha=0.5)
    strip = 2 * (0.5 * math.sqrt(9 - 0.25) + 9 * math.asin(0.5 / 3))
    share = contour(scene, layers=("corners",)).layers["corners"].share
    assert share == pytest.approx((2 * strip - 1) / (9 * math.pi), abs=0.005)


def test_the_sandbox_has_the_optimum_and_ellipse_asked_for():
    stage = contour(Scene.of(Sandbox(-1.0, 2.0, 30.0, 3.0), standardize=False)).stage
    curvatures, axes = np.linalg.eigh(np.cov(stage.problem.Z.T, bias=True))
    np.testing.assert_allclose([*stage.optimum, curvatures[1] / curvatures[0]], [-1, 2, 9])
    assert axes[1, 0] / axes[0, 0] == pytest.approx(math.tan(math.radians(30)))


@pytest.mark.parametrize("p", [0.3, 1, 1.5, 2, 7, math.inf])
def test_the_unit_ball_and_its_distance(p):
    penalty = LInf() if p == math.inf else Lp(p)
    flat, solid = (
        picture("ball", sample("sandbox", penalty=penalty), solid=solid, turn=0.0, tilt=0.0)
        for solid in (False, True)
    )
    np.testing.assert_allclose(np.linalg.norm(flat.current.outline, p, axis=1), 1)
    assert (flat.distance, flat.manhattan, flat.squares) == pytest.approx(
        (np.linalg.norm([2, 1.5], p), 3.5, 6.25)
    )
    assert (flat.distance > flat.manhattan + 1e-9) == (flat.midpoint > 1 + 1e-9) == (p < 1)
    # Seen along an axis, the solid's edge is the flat ball.
    assert np.linalg.norm(solid.current.faces, p, axis=2).max() == pytest.approx(1)


@pytest.mark.parametrize("penalty", SHAPED, ids=str)
@pytest.mark.parametrize("b", [(1.6, 0.3), (2.0, -1.2)])
def test_no_point_of_the_line_is_smaller(penalty, b):
    shown = picture("min-norm", sample("sandbox", penalty=penalty), b=b)
    along, to_point = shown.ends[1] - shown.ends[0], shown.point - shown.ends[0]
    line = shown.ends[0] + np.linspace(-3, 3, 20001)[:, None] * along
    assert along[0] * to_point[1] == pytest.approx(along[1] * to_point[0])
    assert (
        truth.penalty_of(shown.point, **model_of(penalty))
        <= truth.penalty_of(line, **model_of(penalty)).min() + 1e-12
    )


@pytest.mark.parametrize("penalty", [*SHAPED, L0()], ids=str)
def test_the_shrinkage_curve_minimises_a_one_coefficient_problem(penalty):
    shown = picture("shrinkage", sample("sandbox", penalty=penalty, alpha=0.6))
    output = shown.current.curves.output
    grid = np.linspace(-1, 1, 40001).round(9)[:, None] * shown.axis.reach

    def objective(w, given):
        return shown.current.curvature * (w[..., 0] - given) ** 2 / 2 + 0.6 * truth.penalty_of(
            w, **model_of(penalty)
        )

    for given, result in output[np.abs(output[:, 0]) < shown.axis.reach][::11]:
        assert objective(np.array([result]), given) <= objective(grid, given).min() + 1e-7


@pytest.mark.parametrize("penalty", [Lasso(), Ridge(), Lp(0.7)], ids=str)
@pytest.mark.parametrize("name", ["sandbox", "two-class"])
def test_the_posterior_peaks_at_the_fit_and_has_the_right_mean(name, penalty):
    scene = sample(name, penalty=penalty).with_subject(picked="x2")
    shown, plane = picture("prior", scene).current, contour(scene)
    found, precision = shown.densities, shown.setting.precision
    assert found.x[found.posterior.argmax()] == pytest.approx(plane.point[1], abs=1e-3)

    def density(w):
        point = np.array([plane.point[0], w])
        objective = loss_on_slice(plane, [point])[0] + plane.fit.alpha * truth.penalty_of(
            point, **model_of(penalty)
        )
        return math.exp(-precision * (objective - plane.fit.objective))

    mass, moment = (quad(lambda w, k=k: w**k * density(w), -6, 8, points=[0], epsrel=1e-4)[0] for k in (0, 1))
    assert found.mean == pytest.approx(moment / mass, abs=2e-3)


@pytest.mark.parametrize("p", [0.1, 0.2, 0.5, 0.9])
def test_a_star_is_drawn_through_the_solution_with_its_grip_in_sight(show, p):
    view = show(ContourView, sample("diabetes", ("bmi", "s4"), penalty=Lp(p), alpha=1e-3))
    outline, point = view.picture.current.ball.outline, view.picture.current.point
    along = outline[:-1] + np.linspace(0, 1, 200)[:, None, None] * np.diff(outline, axis=0)
    assert np.linalg.norm(along - point, axis=-1).min() < 1e-3 * view.picture.current.frame.size
    (grip,) = view.panels[0].edge.points
    assert view.plots[0].area.contains(*view.plots[0].to_pixels(grip))
    assert (np.abs(grip) ** p).sum() == pytest.approx((np.abs(point) ** p).sum())


def test_the_corner_map_does_not_deny_the_lasso_its_corners_at_alpha_zero():
    scene = sample("diabetes", ("bmi", "s4"), alpha=0.0)
    assert "no corner" not in picture("contour", scene, layers=("corners",)).sentence
    assert "no corner" in picture("contour", scene.with_model(penalty=Ridge()), layers=("corners",)).sentence


def test_the_quadratic_layer_is_the_second_order_expansion_about_the_optimum():
    shown = contour(sample("two-class"), layers=("quadratic",))
    optimum, step = shown.stage.optimum, 1e-2
    for ring in shown.layers["quadratic"].lines[:2]:
        # Second differences of the true loss, along rays to the ring, give its height on every side.
        ends = np.array(
            [loss_on_slice(shown, optimum + by * (ring[::18] - optimum)) for by in (-step, 0, step)]
        )
        heights = (ends[0] - 2 * ends[1] + ends[2]) / (2 * step**2)
        np.testing.assert_allclose(heights, heights.mean(), rtol=1e-3)
    assert np.ptp(loss_on_slice(shown, ring[::18])) > 0.1 * heights.mean()  # and is only an approximation


def test_ridge_is_the_closed_form_and_gives_up_fit_for_a_smaller_norm():
    alphas = [0.0, 1e-3, 0.5, 20.0]
    shown = [contour(sample("diabetes", ("bmi", "s4"), penalty=Ridge(), alpha=a)) for a in alphas]
    Z, y = shown[0].stage.problem.Z, shown[0].stage.problem.y
    H, optimum = Z.T @ Z / len(Z), np.linalg.lstsq(Z, y - y.mean())[0]
    for alpha, each in zip(alphas, shown, strict=True):
        np.testing.assert_allclose(each.point, np.linalg.solve(H + alpha * np.eye(2), H @ optimum))
    assert (np.diff([(each.fit.loss, -each.budget) for each in shown], axis=0) > 0).all()


def test_the_lasso_s_slope_is_constant_and_ridge_s_in_proportion():
    lasso, ridge = (
        picture("shrinkage", sample("sandbox", penalty=each, alpha=0.6)).current.curves.slope.T
        for each in (Lasso(), Ridge())
    )
    np.testing.assert_allclose(lasso[1], 0.6 * np.sign(lasso[0]))
    np.testing.assert_allclose(ridge[1], 0.6 * ridge[0])


@pytest.mark.parametrize("penalty", [MCP(), SCAD()], ids=str)
def test_a_region_that_levels_off_changes_with_alpha_and_can_be_dragged(penalty):
    scene = sample("diabetes", ("bmi", "s4"), penalty=penalty)
    forms = [contour(scene.with_model(alpha=alpha)).ball.form for alpha in (50.0, 30.0, 9.0, 1.0)]
    assert forms == ["point", "bounded", "arms", "plane"]
    alpha, _ = contour(scene.with_model(alpha=30.0)).with_edge_at(np.array([0.0, -12.0]))
    assert contour(scene.with_model(alpha=alpha)).point == pytest.approx([12, 0], abs=0.05)


def test_a_group_of_two_is_an_ellipse_and_gives_zeros_only_together():
    scene = sample("categories", ("c1=B", "c1=C"), penalty=GroupLasso(), alpha=0.3)
    shown = contour(scene, layers=("corners",))
    Z, points = shown.stage.problem.Z, np.random.RandomState(0).uniform(-1, 1, (300, 2))
    np.testing.assert_allclose(
        np.linalg.norm(shown.ball.outline @ Z.T, axis=1), np.linalg.norm(Z @ shown.point)
    )
    sizes = np.linalg.norm(points @ Z.T, axis=1) / (2 * len(Z)) ** 0.5 / 0.3
    (region,) = shown.layers["corners"].region
    clear = np.abs(sizes - 1) > 0.01
    np.testing.assert_array_equal(Path(region).contains_points(points)[clear], sizes[clear] < 1)


def test_the_group_lasso_s_ball_is_a_double_cone():
    shown = picture("ball", sample("sandbox", penalty=GroupLasso()), solid=True)
    for points in (shown.current.mesh.reshape(-1, 3), shown.current.mesh.mean(axis=1)):
        np.testing.assert_allclose(np.hypot(*points.T[:2]) + np.abs(points[:, 2]) / 2**0.5, 1, rtol=1e-3)
    assert shown.current.mesh.max(axis=(0, 1)) == pytest.approx([1, 1, 2**0.5])


@pytest.mark.parametrize("penalty", [MCP(), SCAD(), AdaptiveLasso(), GroupLasso(), L0()], ids=str)
@pytest.mark.parametrize("b", [(1.6, 0.3), (0.5, -1.2)])
def test_the_ball_first_touches_the_line_under_the_newer_penalties(penalty, b):
    shown = picture("min-norm", sample("sandbox", penalty=penalty), b=b)
    X = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    oracle = Oracle(X, X @ [1, 0.4], penalty=penalty.id, groups=[0, 0])
    line = shown.ends[0] + np.linspace(-3, 3, 20001)[:, None] * (shown.ends[1] - shown.ends[0])
    assert np.abs(line - shown.point).sum(axis=1).min() < 1e-3
    assert oracle.term(shown.point, 0.4) <= oracle.term(line, 0.4).min() + 1e-9
    assert oracle.term(shown.ball, 0.4).max() == pytest.approx(oracle.term(shown.point, 0.4), rel=1e-5)


def soft(z, by):
    return np.sign(z) * np.maximum(np.abs(z) - by, 0)


@pytest.mark.parametrize(
    ("penalty", "rule", "unshrunk"),
    [
        (Lasso(), lambda z: soft(z, 8), math.inf),
        (MCP(), lambda z: np.where(np.abs(z) > 24, z, soft(z, 8) / (1 - 1 / 3)), 24),
        (
            SCAD(),
            lambda z: np.select(
                [np.abs(z) < 16, np.abs(z) < 29.6], [soft(z, 8), (2.7 * z - np.sign(z) * 29.6) / 1.7], z
            ),
            29.6,
        ),
        (AdaptiveLasso(), lambda z: soft(z, 8 / np.abs(z)), math.inf),
    ],
    ids=["lasso", "mcp", "scad", "adaptive"],
)
def test_the_thresholding_curves_are_the_published_ones(penalty, rule, unshrunk):
    shown = picture("shrinkage", sample("diabetes", penalty=penalty, alpha=8.0))
    z = np.linspace(-1, 1, 2000) * shown.axis.reach
    np.testing.assert_allclose(np.interp(z, *shown.current.curves.output.T), rule(z), atol=0.1)
    assert shown.current.unshrunk == pytest.approx(unshrunk)
    assert (f"Past {unshrunk} nothing is shrunk" in shown.sentence) == (unshrunk < math.inf)


def test_a_jump_away_from_zero_is_drawn_as_a_jump():
    """Where the loss is flatter than the penalty is concave, SCAD jumps from the lasso's line to none."""
    scene = sample("two-class", penalty=SCAD(), alpha=0.2)
    output = picture("shrinkage", scene).current.curves.output
    (_, gap) = np.flatnonzero(np.isnan(output[:, 0]))
    (x, before), (same, after) = output[[gap - 1, gap + 1]]
    assert x == pytest.approx(same, rel=1e-4) and before < 0.2 and after == same > 0.74


@pytest.mark.parametrize("penalty", [Lasso(), Ridge()], ids=str)
def test_an_enormous_unpenalised_fit_does_not_set_the_scale(penalty):
    x, noise = np.random.RandomState(0).randn(2, 60)
    values = np.column_stack([x, x + 1e-4 * noise, x + 0.5 * noise])
    scene = Scene.of(Table.from_arrays("twins", ["a", "b", "y"], values), penalty=penalty, alpha=0.1)
    shown, prior = picture("contour", scene), picture("prior", scene).current
    size, frame = np.abs(shown.current.point).max(), shown.current.frame
    assert np.abs(shown.current.stage.optimum).max() > 1000 * size and "far outside" in shown.sentence
    assert max(frame.size, picture("descent", scene).race.frame.size, np.ptp(prior.span)) < 15 * size
    # The touching contour is thousands of frames long, and is still true between its points in this one.
    (line,) = shown.current.touching
    middles = [at for at in (line[1:] + line[:-1]) / 2 if frame.holds(at)]
    np.testing.assert_allclose(loss_on_slice(shown.current, middles), shown.current.fit.loss, rtol=1e-3)
    assert len(middles) > 10
    unpenalised = contour(scene.with_model(alpha=0.0))
    assert unpenalised.frame.holds(unpenalised.point)


@pytest.mark.parametrize(
    ("loss", "a", "y"), [(Poisson(), np.arange(9.0), 1.0), (Huber(), 0.0, np.arange(9.0))], ids=str
)
def test_rounding_error_draws_no_contours(loss, a, y):
    values = np.column_stack(np.broadcast_arrays(a, np.sin(a), y))
    scene = Scene.of(Table.from_arrays("flat", ["a", "b", "y"], values), loss=loss, penalty=Ridge())
    shown = contour(scene, layers=("eigen",))
    assert shown.frame.size > 1 and len(shown.contours) + len(shown.touching) <= 8


def test_rounding_error_is_printed_as_zero():
    scene = Scene.of(Sandbox(0.0, 2.0, 90.0, 1.0), standardize=False, penalty=Ridge(), alpha=1.0)
    assert "are 0 for x1 and 1 for x2." in picture("contour", scene).sentence
    assert "(0, 0)" in picture("min-norm", scene, a=(-1.0, 0.3), b=(2.0, -0.6)).sentence


def test_ridge_takes_no_other_model_s_colour_in_the_eigen_view(show):
    both = sample("diabetes").with_added_model(Ridge())
    for current, colour in enumerate((LIGHT.truth, LIGHT.second)):
        (bars,) = (each for each in show(EigenView, replace(both, current=current)).bars if len(each.corners))
        assert bars._colour == colour
