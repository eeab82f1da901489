"""The noise, network and descent views show what they claim."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

import normviz
from normviz._data.dataset import Selection, prepare
from normviz._data.generators import Polynomial, Sparse, TwoClass
from normviz._data.table import Table
from normviz._engine.losses import Squared
from normviz._engine.penalties import ElasticNet, Lasso, LInf, Ridge
from normviz._model.scene import Scene
from normviz._views.catalogue import VIEWS
from normviz._views.network.runs import LOOKS, VALIDATION
from normviz._views.view import Inapplicable
from tests.engine.truth import standardised
from tests.views.showing import picture, sample, with_options

RINGS = Scene.of(TwoClass(shape="rings"), penalty=Ridge(), alpha=0.01)


def remedied(view, scene, words, **options):
    with pytest.raises(Inapplicable, match=words) as refusal:
        picture(view, scene, **options)
    return picture(view, refusal.value.edit(scene), **options)


@pytest.mark.parametrize(("kind", "level"), [("dropout", "q = 0.2"), ("inputs", "s = 0.5")])
@pytest.mark.parametrize("seed", range(4))
def test_noise_settles_on_scikit_learn_s_ridge(kind, level, seed):
    from sklearn.linear_model import Ridge as Peer

    data, shown = (
        normviz.load("sample:diabetes"),
        picture("noise", sample("diabetes", penalty=Ridge(), alpha=0.25), method=kind, seed=seed),
    )
    truth = Peer(442 * 0.25).fit(standardised(data.X)[0], data.y).coef_
    assert_allclose(shown.run.ridge.weights, truth)
    gap = np.linalg.norm(shown.run.averages[-1] - truth) / np.linalg.norm(truth)
    assert gap == approx(shown.run.distances[-1, 1]) and gap < 0.06 < shown.run.distances[500:, 0].mean()
    assert f"{level} is ridge with α = 0.25" in shown.sentence


def test_noise_says_what_it_changes_and_refuses_with_its_limit():
    assert "training loss" in picture("noise", sample("diabetes")).sentence
    assert "squared loss" in picture("noise", sample("two-class")).sentence
    assert "by column" in picture("noise", sample("diabetes", standardize=False)).sentence
    assert len(remedied("noise", sample("khan"), "up to 200 columns").run.ridge.weights) == 10


@pytest.mark.parametrize(
    ("scene", "options", "training", "test", "zeros"),
    [
        (RINGS, {}, 0.06467044, 0.19018590, 0),
        (
            Scene.of(Polynomial(), alpha=0.002),
            {"units": 5, "seed": 3, "biases_too": True},
            0.03584652,
            0.14568576,
            37,
        ),
        (Scene.of(TwoClass(), penalty=ElasticNet(), alpha=0.01), {}, 0.25979638, 0.27834113, 78),
    ],
)
def test_a_stored_network_is_the_one_that_the_first_release_trained(scene, options, training, test, zeros):
    (panel,) = picture("network", scene, **options).panels
    assert (panel.training, panel.test) == approx((training, test), rel=1e-3)
    assert np.count_nonzero(panel.network.parameters == 0) == zeros


def test_a_stored_descent_starts_where_it_did_in_the_first_release():
    (run,) = picture("descent", sample("diabetes", penalty=Ridge(), alpha=1.0)).race.runs
    assert_allclose(run.points[[0, 3]], [[-9.20553075, 43.52455495], [4.54881874, 23.92166981]])


def test_each_regulariser_lowers_the_test_loss_and_stopping_and_averaging_the_variance():
    tests, outputs = [], []
    grid = np.random.RandomState(0).uniform(-2.5, 2.5, (300, 2))
    for seed in range(3):
        scene = Scene.of(TwoClass(shape="rings", seed=10 * seed))
        panels = [
            *picture("network", scene, regularisers=("none", "early", "average"), seed=seed).panels,
            *picture("network", scene, regularisers=("dropout", "noise"), seed=seed).panels,
        ]
        tests.append([panel.test for panel in panels])
        outputs.append(
            [np.mean([n.output(grid) for n in p.run.networks[p.look]], axis=0) for p in panels[:3]]
        )
    tests, variances = np.array(tests), np.var(outputs, axis=0).mean(axis=1)
    assert (tests[:, 1:] < tests[:, :1]).all() and (variances[1:] < variances[0]).all()


def test_networks_side_by_side_start_alike_and_match_their_runs_alone():
    scene = replace(RINGS.with_added_model(Lasso()).with_every_model(alpha=0.01), leader=None)
    shown = picture("network", scene, regularisers=("dropout", "penalty"), epoch=47)
    assert shown.names == ("Ridge (L2)", "Lasso (L1)", "Dropout, q = 0.2") and shown.epoch == 45
    starts = [panel.run.networks[0][0].parameters for panel in shown.panels]
    assert_allclose(starts, [starts[0]] * 3)
    assert_allclose(shown.panels[0].run.losses, picture("network", RINGS).panels[0].run.losses)


def test_the_best_epoch_is_marked_and_the_boundary_is_one_to_one(show):
    view = show(VIEWS["network"], with_options(RINGS, "network", regularisers=("none", "early")))
    plain, stopped = view.picture.panels
    rows = plain.run.entrant.setting.validation
    losses = [
        np.logaddexp(0, (1 - 2 * rows.y) * net.output(rows.inputs)).mean() for (net,) in plain.run.networks
    ]
    assert_allclose(plain.run.losses[:, VALIDATION], losses)
    assert stopped.epoch == LOOKS[np.argmin(losses)] < plain.epoch
    assert_allclose(10 ** view.losses.best.points[0], [stopped.epoch, min(losses)])
    for plot in view.figure.placed[:2]:
        assert np.ptp(plot.x_range) / plot.area.width() == approx(np.ptp(plot.y_range) / plot.area.height())
    assert [name for name, each in view.own_controls.items() if each.isVisibleTo(view.controls)] == []


def curved_table(rows, scale=1.0):
    random = np.random.RandomState(0)
    X = random.randn(rows, 3)
    y = X[:, 0] * X[:, 1] + 0.1 * random.randn(rows)
    return Table.from_arrays("t", ["a", "b", "c", "y"], np.column_stack([1e6 + 100 * X, scale * (y + 50)]))


def test_the_network_learns_what_no_linear_model_can_in_any_units():
    first, second = (
        picture("network", Scene.of(curved_table(200, scale), penalty=Ridge(), alpha=1e-3)).panels[0]
        for scale in (1.0, 1024.0)
    )
    assert first.validation < 0.05  # where a linear model leaves 0.5
    assert second.validation == approx(1024**2 * first.validation, rel=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_the_default_lasso_does_not_silence_a_table_s_network(seed):
    (panel,) = picture("network", sample("penguins"), seed=seed).panels
    assert panel.validation < 0.3 * panel.run.losses[0, VALIDATION] and np.mean(panel.weights == 0) > 0.5


def test_a_long_table_is_sampled_with_a_notice_and_a_wide_one_refused():
    shown = picture("network", Scene.of(curved_table(3000)).with_selection(test_share=0.1), units=1)
    assert "Of the 2,700 rows it learns 1,000, and 333 validate it." in shown.sentence
    setting = shown.panels[0].run.entrant.setting
    assert len({*setting.training.y, *setting.validation.y, *setting.test.y}) == 1000 + 333 + 300
    assert remedied("network", sample("khan"), "up to 100 inputs", units=1).panels


@pytest.mark.parametrize("standardize", [True, False])
def test_each_coordinate_step_is_the_best_along_its_axis(standardize):
    scene = sample("diabetes", ("bmi", "s4"), alpha=20.0, standardize=standardize)
    race = picture("descent", scene, race="coordinate").race
    points, problem = race.runs[0].points, race.stage.problem

    def objective(w):
        return np.mean((problem.y - problem.y.mean() - problem.Z @ w) ** 2) / 2 + 20 * np.abs(w).sum()

    for step in range(6):
        axis = np.eye(2)[step % 2]
        assert not ((points[step + 1] - points[step]) * (1 - axis)).any()
        assert all(
            objective(points[step + 1] + by * axis) > objective(points[step + 1]) for by in (-1e-3, 1e-3)
        )
    assert_allclose(points[-1], race.solution, atol=1e-8)


def test_coordinate_descent_under_other_losses_and_penalties():
    race = picture("descent", sample("two-class"), race="coordinate").race
    assert_allclose(race.runs[0].points[-1], race.solution, rtol=1e-4)
    assert remedied("descent", sample("diabetes", penalty=LInf()), "stall", race="coordinate")


@pytest.mark.parametrize("seed", range(4))
def test_descent_from_zero_ends_at_the_least_norm(seed):
    source = Sparse(rows=12, columns=30, seed=seed)
    shown, data = (
        picture("descent", Scene.of(source), race="least-norm", rate=1.0),
        prepare(source.read(), Selection()),
    )
    Z, y = standardised(data.X)[0], data.y - data.y.mean()
    least, unseen, rate = (
        np.linalg.pinv(Z, 1e-10) @ y,
        np.linalg.svd(Z)[2][-1],
        12 / np.linalg.norm(Z, 2) ** 2,
    )
    axes = np.array([least / np.linalg.norm(least), unseen])
    for run in shown.runs:
        points = [run.points[0] @ axes]
        for _ in range(shown.steps[-1]):
            points.append(points[-1] + rate * Z.T @ (y - Z @ points[-1]) / 12)
        points = np.array(points)[shown.steps]
        assert_allclose(run.points, points @ axes.T, atol=1e-9)
        assert_allclose(run.norms, np.linalg.norm(points, axis=1), atol=1e-9)
        assert_allclose(run.losses, np.mean((y - points @ Z.T) ** 2, axis=1) / 2, atol=1e-9)
    assert shown.runs[0].norms[-1] == approx(np.linalg.norm(least), rel=1e-4)
    assert shown.runs[1].norms[-1] > 1.2 * np.linalg.norm(least)


@pytest.mark.parametrize(("rate", "words"), [(0.01, "least norm"), (2.0, "never settle"), (3.0, "diverge")])
def test_the_least_norm_race_is_drawn_at_any_rate(show, rate, words):
    view = show(
        VIEWS["descent"],
        with_options(sample("khan", loss=Squared()), "descent", race="least-norm", rate=rate),
    )
    assert words in view.figure.sentence.text and len(list(view.as_rows(view.picture))) == 1 + 2 * 101


def test_the_least_norm_race_offers_what_it_needs():
    assert remedied("descent", sample("diabetes"), "fewer rows", race="least-norm").fits.is_exact
    assert remedied("descent", sample("khan"), "squared", race="least-norm").fits.rows == 63


@pytest.mark.parametrize("race", ["single", "proximal", "coordinate", "adam", "early"])
def test_trajectories_fill_their_panel(race):
    shown = picture("descent", sample("diabetes", ("bmi", "s4"), penalty=Ridge(), alpha=1.0), race=race).race
    extent = np.ptp(np.vstack([each for run in shown.runs for each in (run.points, run.turns)]), axis=0).max()
    assert extent > 0.7 * shown.window(for_any_alpha=False).size
    assert extent > 0.45 * shown.window(for_any_alpha=True).size
