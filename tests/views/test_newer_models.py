"""The views of data and coefficients under robust and count losses, groups, factors, weights and offsets."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize

import normviz
from normviz._data.dataset import Selection, prepare
from normviz._data.edits import with_row_set
from normviz._data.generators import Categories, Counts, Decoy, Outliers, Sparse
from normviz._data.table import Table
from normviz._engine.losses import Huber, Poisson, Squared
from normviz._engine.path import Path
from normviz._engine.penalties import L0, Lasso, Ridge, make_penalty
from normviz._engine.problem import Problem
from normviz._model.scene import Scene
from normviz._views.catalogue import VIEWS
from normviz._views.view import Inapplicable
from tests.engine.truth import standardised
from tests.views.showing import picture, sample, with_options

GROUP_LASSO, ADAPTIVE = make_penalty("group-lasso"), make_penalty("adaptive-lasso")
LOCKED = Selection(factors=(("age", 0), ("sex", 0)))


def weighted_table(repeated=False, columns=1):
    """With a column of whole weights, or with each row that many times."""
    random = np.random.RandomState(0)
    X, weights, offset = random.randn(40, columns), random.randint(0, 4, 40), random.uniform(-1, 1, 40)
    values = np.column_stack([X, weights, offset, random.poisson(np.exp(1 + 0.5 * X[:, 0] + offset))])
    names = [*(f"x{at}" for at in range(columns)), "w", "o", "y"]
    table = Table.from_arrays("t", names, np.repeat(values, weights, axis=0) if repeated else values)
    return table, Selection(offset="o", **({"drop": ("w",)} if repeated else {"weights": "w"}))


def test_the_lasso_biases_large_coefficients_and_the_newer_penalties_do_not():
    source = Sparse(rows=2000, columns=8, relevant=3, correlation=0, noise=1)
    data = prepare(source.read(), Selection())
    true = data.true_coefficients != 0
    oracle = np.linalg.lstsq(standardised(data.X)[0][:, true], data.y - data.y.mean())[0]

    def shortfall(penalty):
        (model,) = picture("path", Scene.of(source, penalty=make_penalty(penalty), alpha=0.2)).models
        assert ((model.heights != 0) == true).all()
        return np.abs(oracle) - np.abs(model.heights[true])

    assert shortfall("lasso") == approx(0.2, abs=0.02)
    assert shortfall("adaptive-lasso") == approx(0.2 / np.abs(oracle), abs=0.02)
    assert shortfall("mcp") == approx(0, abs=1e-6) and shortfall("scad") == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("rows", "noise", "published"), [(60, 9, (0.50, 0.68)), (120, 5, (0.52, 0.94)), (300, 3, (0.55, 1.0))]
)
def test_more_rows_help_only_the_adaptive_lasso_past_a_decoy(rows, noise, published):
    count, found = 150, np.zeros(2)
    for seed in range(count):
        values = np.column_stack([each.values for each in Decoy(rows, noise=noise, seed=seed).read().columns])
        problem = Problem(values[:, :4], values[:, 4])
        for place, penalty in enumerate((Lasso(), ADAPTIVE)):
            knots = Path(problem, penalty, [1.0]).knots
            weights = Path(problem, penalty, (knots[:-1] + knots[1:]) / 2).weights
            found[place] += ((weights != 0) == [True, True, True, False]).all(axis=1).any()
    for share, expected in zip(found / count, published, strict=True):
        assert share == approx(expected, abs=3 * np.sqrt(max(expected * (1 - expected), 0.005) / count))


def test_resampling_shows_how_often_the_true_set_is_found():
    def study(penalty):
        return picture("resample", sample("decoy", penalty=penalty, alpha=0.5), samples=100, true_set=True)

    lasso, adaptive = study(Lasso()), study(ADAPTIVE)
    assert lasso.study.true_set.any(axis=1).mean() == approx(0.5, abs=0.15)
    assert lasso.models[0].true_set == 0 and lasso.selected[3] == 1
    assert adaptive.study.true_set.any(axis=1).all() and "in 100% at some α" in adaptive.sentence


def test_among_near_copies_the_lasso_keeps_few_and_the_elastic_net_shares():
    random = np.random.RandomState(0)
    common = random.randn(100, 1)
    values = np.hstack([common + 0.01 * random.randn(100, 5), 3 * common + random.randn(100, 1)])
    scene = Scene.of(Table.from_arrays("t", [*"abcde", "y"], values), alpha=0.3)
    assert np.count_nonzero(picture("path", scene).fit.weights) <= 2
    shared = picture("path", scene.with_model(penalty=make_penalty("elastic-net"))).fit.weights
    assert shared == approx(shared.mean(), rel=0.05)


def test_each_sample_has_adaptive_weights_of_its_own():
    shown = picture("resample", sample("decoy", penalty=ADAPTIVE, alpha=0.01), samples=3)
    process = shown.study.setting.process
    for number, point in enumerate(shown.cloud):
        problem = process.sample(0, number)
        factors = 1 / np.abs(np.linalg.lstsq(problem.Z, problem.y)[0])
        fit = normviz.fit(problem.Z, problem.y, alpha=0.01, penalty_factor=factors)
        assert point == approx(fit.coef[list(shown.pair)])


def test_a_group_moves_as_one(show):
    scene = sample("categories", penalty=GROUP_LASSO, alpha=0.224)
    path, bars = show(VIEWS["path"], scene), show(VIEWS["coefficients"], scene)
    curves, names = path.picture.curves, path.panels[0].end_names
    assert ((curves.heights[:, 1::2] == 0) == (curves.heights[:, 2::2] == 0)).all()
    groups = ["x", *(f"c{at}" for at in range(1, 6) for _ in "BC")]
    named = [(label.text, label.y) for label in names.labels]
    assert sorted(named) == sorted(zip(groups, curves.heights[-1], strict=True))
    places = [curves.features.leaders[column] for column in range(11)]
    assert places[1::2] == places[2::2] and len(set(places)) == 6
    assert [text for _, text in bars.chart.plot.axes["left"].ticks] == ["x", "c1", "c2", "c3", "c4", "c5"]
    assert [bracket.levels for bracket in bars.chart.margins.brackets] == [("B", "C")] * 5
    assert "4 of 6 groups" in path.picture.sentence and "4 of 6 groups" in bars.picture.sentence


@pytest.mark.parametrize(("penalty", "depends"), [(Lasso(), True), (GROUP_LASSO, False)], ids=str)
def test_only_the_plain_lasso_depends_on_the_baseline_level(penalty, depends):
    table = Categories().read()
    turned = [replace(each, values=(each.values + 1) % 3) if each.levels else each for each in table.columns]
    first, second = (
        picture("fit", Scene.of(each, penalty=penalty, alpha=0.2)).models[0].points
        for each in (table, replace(table, columns=tuple(turned)))
    )
    assert np.abs(first - second).max() > 0.1 if depends else first == approx(second, abs=1e-6)


def test_dragging_an_outlier_further_moves_only_the_squared_loss_s_line(show):
    table = Outliers().read()
    row, lines = int(table.columns[1].values.argmin()), []
    for height in (-6.0, -60.0):
        scene = Scene.of(with_row_set(table, row, {"y": height}), loss=Huber(0.3), alpha=0.001)
        view = show(VIEWS["fit"], scene)
        lines.append([view.layers.model.polylines[0], view.squared.polylines[0]])
    moved = np.abs(np.subtract(*lines)).max(axis=(1, 2))
    assert moved[0] < 1e-6 and moved[1] > 3
    assert view.band.polylines[0][:300, 1] - lines[1][0][:, 1] == approx(0.3)
    data = view.picture.ground.data
    least_squares = normviz.fit(data.X, data.y, alpha=0.001)
    assert lines[1][1][:, 1] == approx(least_squares.predict(lines[1][1][:, :1]))


def test_huber_s_loss_lies_between_the_absolute_and_the_squared_and_makes_nothing_sparse():
    data = normviz.load("sample:outliers")
    x, y = data.X[:, 0], data.y
    absolute = minimize(lambda line: np.abs(y - np.polyval(line, x)).sum(), [2, 1], method="Nelder-Mead").x[0]

    def slope(delta):
        line = picture("fit", sample("outliers", loss=Huber(delta), alpha=0.0)).model.lines[0]
        return np.polyfit(*line.T, 1)[0]

    assert slope(1e-4) == approx(absolute, abs=0.01) and slope(100.0) == approx(np.polyfit(x, y, 1)[0])
    assert slope(100.0) < slope(2.0) < slope(1e-4)
    assert picture("coefficients", sample("diabetes", loss=Huber(0.1), alpha=0.0)).fit.weights.all()


def test_counts_are_drawn_and_dragged_at_the_offset_zero(show):
    view, data = show(VIEWS["fit"], sample("counts", alpha=0.1)), prepare(Counts().read(), Selection())
    fit = normviz.fit(data.X, data.y, alpha=0.1, loss="poisson", offset=data.offset)
    x, y = view.picture.model.lines[0].T
    assert y == approx(np.exp(fit.intercept + fit.coef[0] * x))
    assert view.handles.points[:, 1] == approx(data.y / np.exp(data.offset))

    edits, scene = [], Scene.of(view.picture.ground.table)
    view.edited.connect(edits.append)
    for height in (12.3, -4.0):
        view.handles.moved.emit(5, np.array([0.5, height]))
    view.plot.clicked.emit(np.array([0.5, 6.8]))
    raised, lowered, added = (prepare(edit(scene).subject.source, Selection()) for edit in edits)
    assert (raised.y[5], lowered.y[5]) == (round(12.3 * np.exp(data.offset[5])), 0)
    assert (len(added.y), added.y[-1], added.offset[-1]) == (81, 7, 0)


@pytest.mark.parametrize("loss", [Squared(), Poisson(), Huber(1.0)], ids=str)
def test_whole_weights_act_as_repeated_rows(loss):
    weighted, repeated = (Scene.of(*weighted_table(each, 3), loss=loss, alpha=0.1) for each in (False, True))
    for view, read in (
        ("fit", lambda shown: shown.models[0].training_error),
        ("validation", lambda shown: shown.errors.training),
        ("eigen", lambda shown: shown.spectrum.eigenvalues),
    ):
        assert read(picture(view, weighted)) == approx(read(picture(view, repeated)), rel=1e-5)


def test_a_row_s_area_shows_its_weight(show):
    view = show(VIEWS["fit"], Scene.of(*weighted_table()))
    weights = view.picture.ground.data.sample_weight
    assert view.layers.first.areas == approx(weights / weights[weights > 0].mean())
    assert view.layers.first.names[0] == f"row 1, of weight {weights[0]:g}"


@pytest.mark.parametrize(
    ("loss", "title", "error"),
    [
        (Squared(), "mean squared error", lambda y, eta: (y - eta) ** 2),
        (Poisson(), "Poisson", lambda y, eta: np.exp(eta) - y * eta),
        (
            Huber(1.0),
            "Huber",
            lambda y, eta: np.where(abs(y - eta) < 1, (y - eta) ** 2 / 2, abs(y - eta) - 0.5),
        ),
    ],
)
def test_validation_names_and_shows_the_loss_s_own_error(show, loss, title, error):
    table, selection = weighted_table(columns=3)
    selection = replace(selection, test_share=0.25)
    view, data = show(VIEWS["validation"], Scene.of(table, selection, loss=loss)), prepare(table, selection)
    errors, model = view.picture.errors, {"loss": loss.id, **loss.parameters}
    fit = normviz.fit(
        data.X,
        data.y,
        alpha=errors.curve.alphas[30],
        sample_weight=data.sample_weight,
        offset=data.offset,
        **model,
    )
    for shown, (X, y, offset, weights) in (
        (errors.training, (data.X, data.y, data.offset, data.sample_weight)),
        (errors.test, (data.X_test, data.y_test, data.offset_test, data.sample_weight_test)),
    ):
        assert shown[30] == approx(
            np.average(error(y, fit.intercept + X @ fit.coef + offset), weights=weights)
        )
    assert title in view.panels[0].plot.axes["left"].title


def test_unpenalised_columns_are_marked_and_counted(show):
    scene = sample("diabetes", alpha=1000.0).with_subject(selection=LOCKED)
    path, bars = show(VIEWS["path"], scene), show(VIEWS["coefficients"], scene)
    assert "2 of 10 features" in path.picture.sentence and "8 of the 8 penalised" in bars.picture.sentence
    assert {"age†", "sex†", "bmi"} < {label.text for label in path.panels[0].end_names.labels}
    assert [text for _, text in bars.chart.plot.axes["left"].ticks][:3] == ["age†", "sex†", "bmi"]
    assert picture("path", scene, against="norm").models[0].x == 0
    assert picture("path", scene.with_model(penalty=L0()), against="size").curves.axis.x[
        [0, -1]
    ].tolist() == [2, 10]


def test_the_eigenvalues_are_those_of_the_poisson_hessian():
    scene = Scene.of(source := Counts(irrelevant=2), penalty=Ridge())
    data = prepare(source.read(), Selection())
    fit = normviz.fit(data.X, data.y, alpha=0, loss="poisson", offset=data.offset)
    Z, rates = standardised(data.X)[0], fit.predict(data.X, offset=data.offset)
    centred = Z - rates @ Z / rates.sum()
    expected = np.linalg.eigvalsh(centred.T * rates @ centred / len(Z))[::-1]
    assert picture("eigen", scene).spectrum.eigenvalues == approx(expected)


def test_with_factors_the_shares_kept_add_up_to_the_hat_matrix_s_trace():
    scene = sample("diabetes", penalty=Ridge(), alpha=0.5).with_selection(factors=(("age", 0), ("bmi", 3)))
    Z = standardised(normviz.load("sample:diabetes").X)[0]
    hessian, factors = Z.T @ Z / len(Z), np.array([0, 1, 3, *[1] * 7])
    expected = np.trace(np.linalg.solve(hessian + 0.5 * np.diag(factors), hessian))
    assert picture("eigen", scene).degrees_of_freedom == approx(expected)


def samples_of(scene, count):
    process = picture("resample", scene, samples=2).study.setting.process
    return process.problem, [process.sample(0, number) for number in range(count)]


def test_new_counts_are_poisson_at_each_row_s_exposure():
    whole, samples = samples_of(sample("counts"), 400)
    counts, x = np.array([each.y for each in samples]), whole.Z[:, 0] * whole.scales[0] + whole.means[0]
    rates = np.exp(1 + 0.8 * x + whole.offset)
    assert (counts == counts.round()).all() and (samples[0].offset == whole.offset).all()
    assert np.abs((counts.mean(axis=0) - rates) / np.sqrt(rates / 400)).max() < 4
    assert np.mean(counts.var(axis=0) / rates) == approx(1, abs=0.05)


def test_new_samples_have_outliers_which_bias_only_the_squared_loss():
    _, samples = samples_of(sample("outliers"), 5)
    assert [np.count_nonzero(each.y < -1.9) for each in samples] == [3] * 5
    huber, squared = (
        picture("resample", sample("outliers", loss=loss), samples=10).study.squared_bias[-1]
        for loss in (Huber(), Squared())
    )
    assert squared > 20 * huber


def test_a_bootstrap_row_keeps_its_weight_and_offset():
    whole, (drawn,) = samples_of(Scene.of(*weighted_table()), 1)
    rows = {(*row,) for row in np.column_stack([whole.y, whole.offset, whole.sample_weight])}
    assert {(*row,) for row in np.column_stack([drawn.y, drawn.offset, drawn.sample_weight])} < rows
    assert drawn.sample_weight.all()


def test_the_error_on_new_rows_is_that_of_least_squares_formula():
    source = Sparse(rows=50, columns=20, relevant=3, correlation=0)
    study = picture("resample", Scene.of(source, penalty=Ridge()), samples=200, new_rows=True).study
    # For a new row x of independent unit columns it is σ²(1 + E xᵀ(XᵀX)⁻¹x), with a 1 for the intercept.
    X = np.column_stack([np.ones(50), study.setting.data.X])
    assert study.noise == approx(4) and study.error[-1] == approx(
        4 * (1 + np.trace(np.linalg.inv(X.T @ X))), rel=0.05
    )


def test_without_a_truth_it_is_the_error_on_the_rows_left_out():
    study = picture("resample", sample("diabetes", penalty=Ridge()), samples=30, new_rows=True).study
    data = normviz.load("sample:diabetes")
    validated = normviz.cross_validate(data.X, data.y, penalty="ridge").mean
    assert study.noise is None and study.error == approx(validated, rel=0.06)


def test_the_group_lasso_prunes_whole_units_of_the_network():
    shown = picture("network", sample("two-class", penalty=GROUP_LASSO, alpha=0.005))
    zeros = shown.panels[0].network.layers()[1][:-1] == 0
    assert (zeros.all(axis=1) == zeros.any(axis=1)).all() and 0 < zeros.mean() < 1
    assert shown.panels[0].test < 0.35


def test_the_network_says_why_it_cannot_train_under_l0():
    with pytest.raises(Inapplicable, match="infinitely steep"):
        picture("network", with_options(sample("polynomial", penalty=L0()), "network", units=2))


def test_the_group_lasso_s_slope_is_level_right_up_to_zero():
    rule = picture("shrinkage", Scene.of(Categories(), penalty=GROUP_LASSO, alpha=0.25)).current
    assert np.abs(rule.curves.slope[:, 1]) == approx(0.25)
