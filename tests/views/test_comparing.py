"""Several models in the views of data and coefficients, and what those views name, sort and export."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from pytest import approx

import normviz
from normviz._engine.losses import Huber
from normviz._engine.penalties import Ridge
from normviz._model.scene import Model
from normviz._views.catalogue import VIEWS
from normviz._views.kit.readout import nearest_mark
from normviz._views.kit.theme import LIGHT
from tests.engine.truth import standardised
from tests.views.showing import picture, picture_of, sample, three_models, with_options

DIABETES = normviz.load("sample:diabetes")
Z = standardised(DIABETES.X)[0]
PAIR = with_options(
    replace(sample("diabetes"), models=(Model(alpha=10.0), Model(penalty=Ridge(), alpha=2.0))),
    "resample",
    samples=3,
)
FITS = [normviz.fit(Z, DIABETES.y, alpha=10.0), normviz.fit(Z, DIABETES.y, alpha=2.0, penalty="ridge")]
SEVEN = ["path", "coefficients", "validation", "fit", "resample", "eigen", "network"]


def hovered(plot, point):
    return nearest_mark(plot, plot.to_pixels(point), lambda _: "")[1]


def edited_by(view, grip, point):
    edits = []
    view.read_off.connect(edits.append)
    grip.moved.emit(0, np.array(point))
    return edits[-1](PAIR)


def test_each_model_s_path_has_a_panel_with_its_name_and_a_cursor(show):
    view = show(VIEWS["path"], PAIR)
    first, second = view.figure.placed
    assert [first._heading, second._heading] == [
        "Lasso (L1)",
        "Ridge (L2)",
    ] and first.y_range == second.y_range
    for panel, fit in zip(view.panels, FITS, strict=False):
        assert panel.dots.points[:, 1] == approx(fit.coef)
    moved = edited_by(view, view.panels[1].cursor, (-1.0, 0))
    assert (moved.current, moved.models[1].alpha) == (1, approx(0.1))


def test_the_common_axes_measure_what_they_say():
    least_squares, hessian = np.linalg.lstsq(Z, DIABETES.y)[0], Z.T @ Z / len(Z)
    expected = {
        "freedom": [
            np.count_nonzero(FITS[0].coef),
            np.trace(np.linalg.solve(hessian + 2 * np.eye(10), hessian)),
        ],
        "explained": [1 - np.var(DIABETES.y - fit.predict(Z)) / np.var(DIABETES.y) for fit in FITS],
        "ratio": [
            np.linalg.norm(fit.coef, p) / np.linalg.norm(least_squares, p) for p, fit in enumerate(FITS, 1)
        ],
    }
    for against, places in expected.items():
        models = picture("path", PAIR, against=against).models
        assert [each.x for each in models] == approx(places)
        assert models[1].curves.axis.alpha_at(places[1]) == approx(2, rel=0.01)


def test_validation_overlays_the_models_on_their_degrees_of_freedom(show):
    view = show(VIEWS["validation"], PAIR)
    panel = view.panels[0]
    assert view.figure.placed == [panel.plot] and panel.plot.axes["bottom"].title == "degrees of freedom"
    for marks, penalty in zip(panel.marks, ("lasso", "ridge"), strict=False):
        x, y = marks.mean.polylines[0].T
        assert y == approx(normviz.cross_validate(DIABETES.X, DIABETES.y, penalty=penalty).mean)
        assert (x[0], x[-1]) == approx((0, 10), abs=0.1)
    moved = edited_by(view, panel.grips.handles[1], (5.0, 0))
    assert picture("eigen", moved).degrees_of_freedom == approx(5, abs=0.01)


def test_errors_under_different_losses_get_a_panel_each(show):
    view = show(VIEWS["validation"], replace(PAIR, models=(Model(alpha=1.0), Model(Huber(), alpha=1.0))))
    assert [plot.axes["left"].title for plot in view.figure.placed] == ["mean squared error", "Huber loss"]


def test_bars_and_predictions_are_each_model_s_own(show):
    bars, fit = show(VIEWS["coefficients"], PAIR), show(VIEWS["fit"], PAIR)
    assert bars.chart.bars.corners[:, 2] == approx(np.concatenate([each.coef for each in FITS]))
    assert hovered(bars.chart.plot, (5, -2.15)) == "bmi, Ridge (L2)"
    for cloud, each in zip(fit.clouds, FITS, strict=False):
        assert cloud.points[:, 1] == approx(each.predict(Z))


def test_each_model_is_resampled_as_it_would_be_alone():
    for place, model in enumerate(picture("resample", PAIR).models):
        alone = picture("resample", replace(PAIR, models=PAIR.models[place : place + 1]))
        assert model.study.variance == approx(alone.study.variance)
        assert model.selected == approx(alone.selected)


@pytest.mark.parametrize("id", SEVEN)
def test_three_models_are_drawn_and_exported(show, id):
    scene = with_options(three_models(), "resample", samples=3)
    view = show(VIEWS[id], scene.with_data(sample("polynomial").subject.source) if id == "network" else scene)
    headings, *rows = map(list, view.as_rows(view.picture))
    assert len(rows) >= 10 and {len(row) for row in rows} == {len(headings)}
    if headings[0] == "model":
        assert tuple(dict.fromkeys(row[0] for row in rows)) == view.picture.names


def test_one_model_s_csv_has_the_released_columns():
    def headings(id):
        return list(next(iter(VIEWS[id].as_rows(picture(id, sample("diabetes"))))))

    assert headings("path") == ["alpha", "intercept", *DIABETES.names]
    assert headings("validation") == ["alpha", "training", "mean", "se"]
    assert (
        ",".join(headings("coefficients"))
        == "feature,coefficient,standardised,unpenalised,unpenalised, standardised"
    )


@pytest.mark.parametrize("alpha", [0.02, 0.2])
def test_among_thousands_just_the_selected_are_named_and_any_is_on_hover(show, alpha):
    path, bars = (show(VIEWS[id], sample("khan", alpha=alpha)) for id in ("path", "coefficients"))
    curves, panel = path.picture.curves, path.panels[0]
    selected = {curves.features.names[column] for column in np.flatnonzero(path.picture.fit.weights)}
    assert {label.text for label, _ in panel.cursor_names.placed()} == selected and not panel.end_names.labels
    assert {label.text for label in bars.chart.names.labels} == selected
    grey = curves.grey_columns[0]
    row = np.abs(curves.heights[:, grey]).argmax()
    assert hovered(panel.plot, curves.curve(grey)[row]) == curves.features.names[grey]


def test_selection_frequencies_are_named_and_sorted(show):
    view = show(VIEWS["resample"], with_options(sample("sparse"), "resample", samples=5))
    shares, names = view.picture.selected, view.picture.features.names
    shown = [shares[names.index(text)] for _, text in view.frequencies.plot.axes["left"].ticks]
    assert len(shown) > 20 and shown == sorted(shares, reverse=True)[: len(shown)]
    assert view.frequencies.bars.corners[:, 2].tolist() == shown


@pytest.mark.parametrize(
    "scene",
    [
        sample("longley"),
        sample("polynomial", alpha=0.01),
        sample("diabetes", alpha=3.0).with_selection(degree=2),
    ],
)
def test_an_enormous_unpenalised_value_does_not_set_the_scale(scene):
    bars, path = picture("coefficients", scene), picture("path", scene)
    answer = np.abs(bars.fit.weights).max()
    for low, high in (bars.limits, path.y_range):
        assert low < bars.fit.weights.min() and bars.fit.weights.max() < high
        assert max(-low, high) < min(4 * answer, 0.7 * np.abs(bars.unpenalised.weights).max())
    low, high = picture("coefficients", scene.with_model(alpha=0.0)).limits
    assert low < bars.unpenalised.weights.min() and bars.unpenalised.weights.max() < high


@pytest.mark.parametrize("penalty", [Model().penalty, Ridge()], ids=str)
def test_an_ordinary_scale_holds_still(penalty):
    scenes = [sample("diabetes", penalty=penalty, alpha=alpha) for alpha in (0.0, 1.0, 1000.0)]
    assert (
        len({(picture("path", each).y_range, picture("coefficients", each).limits) for each in scenes}) == 1
    )


def test_the_table_sorts_and_hides_zeros(qapp):
    view = VIEWS["coefficients"](LIGHT)
    widget, scene = (
        view.make_widget(),
        with_options(sample("diabetes", alpha=10.0), "coefficients", table=True),
    )

    def names(**options):
        view.present(picture("coefficients", scene, **options))
        view.table.copy()
        return [line.split("\t")[0] for line in QGuiApplication.clipboard().text().splitlines()[1:]]

    coef = FITS[0].coef
    by_size = [DIABETES.names[column] for column in np.argsort(-np.abs(coef)) if coef[column]]
    assert names(hide_zeros=True, order="size") == [*by_size, "(intercept)"]
    view.table.sortByColumn(2, Qt.SortOrder.AscendingOrder)
    assert names() == [*(DIABETES.names[column] for column in np.argsort(coef, kind="stable")), "(intercept)"]
    widget.deleteLater()


def test_an_exported_figure_prints_every_selected_value(qapp):
    view = VIEWS["coefficients"](LIGHT)
    view.figure.is_still = True
    view.figure.resize(640, 440)
    view.figure.show()
    view.present(picture_of(type(view), sample("sparse", alpha=0.25)))
    printed = {
        name: float(label.text.replace("−", "-"))
        for panel in view.panels
        for (_, name), label in zip(panel.plot.axes["left"].ticks, panel.margins.labels, strict=False)
    }
    weights = dict(zip(view.picture.features.names, view.picture.fit.weights, strict=True))
    assert len(printed) > 25 and printed == approx({name: at for name, at in weights.items() if at}, rel=0.01)
    view.dispose()
