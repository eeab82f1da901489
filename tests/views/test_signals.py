"""The views of a signal or a picture, against dense linear algebra."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.ndimage import convolve, gaussian_filter

import normviz
from normviz._data.degradation import Degradation
from normviz._data.phantom import phantom
from normviz._data.signals import Signal
from normviz._engine.inverse.regularisers import REGULARISERS, make_regulariser
from normviz._model.allowed import allowed_for
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.subject import WrongSubject
from normviz._model.view_options import RestoreOptions
from normviz._views.catalogue import VIEWS, picture_request
from normviz._views.view import Inapplicable
from tests.views.showing import SIGNAL_VIEWS, TABLE_VIEWS, picture, picture_of, sample, signal, with_options
from tests.views.test_every_view import ends_of

SMALL = Signal(phantom(24)[:, 3:21], "small")
BLUR = np.array([gaussian_filter(unit, 2.0) for unit in np.eye(256)]).T


def small(penalty="tv", alpha=0.01, **degradation):
    scene = Scene.of_signal(SMALL, penalty=make_regulariser(penalty), alpha=alpha)
    return scene.with_degradation(**{"width": 1.0} | degradation)


def test_the_data_are_the_blurred_truth_with_the_stated_noise_and_losses():
    observed = Evaluator()(Queries(signal("camera", missing=0.25)).observed)
    noise = observed.data - gaussian_filter(observed.truth, 2.0)
    assert np.nanstd(noise) == pytest.approx(0.01, 0.02) and np.isnan(noise).mean() == pytest.approx(
        0.25, 0.03
    )
    assert observed.problem.estimated_noise == pytest.approx(0.01, 0.08)


@pytest.mark.parametrize(("blur", "shape"), [("box", (5, 5)), ("motion", (1, 5))])
def test_the_other_blurs(blur, shape):
    observed = Evaluator()(Queries(small(blur=blur, width=2.0, noise=0.0)).observed)
    assert np.allclose(observed.data, convolve(SMALL.values, np.ones(shape) / np.prod(shape)))


def test_the_view_shows_what_restore_gives():
    shown = picture("restore", small(missing=0.3))
    data = shown.observed.data
    found = normviz.restore(data, alpha=0.01, kernel=Degradation(width=1.0).kernel(2), mask=~np.isnan(data))
    assert np.array_equal(shown.restored[0].x, found.x)
    assert shown.errors[0] == pytest.approx(
        np.linalg.norm(found.x - SMALL.values) / np.linalg.norm(SMALL.values)
    )


def test_without_a_penalty_the_noise_explodes():
    shown = picture("restore", signal("camera", alpha=0.0))
    assert (
        shown.errors[0] > 1e4 and "amplified" in shown.sentence and shown.restored[0].optimality == "global"
    )


def test_total_variation_keeps_edges_and_makes_stairs_where_smoothness_does_neither():
    tv, smooth = (picture("restore", signal("steps", each)).restored[0].x for each in ("tv", "smooth"))
    assert np.abs(np.diff(tv)).max() > 3 * np.abs(np.diff(smooth)).max()
    assert len(set(tv[150:226].tolist())) < 25 and len(set(smooth[150:226].tolist())) == 76


@pytest.mark.parametrize("missing", [0.0, 0.3])
def test_truncation_and_early_stopping_are_what_they_say(missing):
    shown = picture("restore", signal("steps", "truncation", 0.01, missing=missing))
    data = shown.observed.data
    K, b = BLUR[~np.isnan(data)], data[~np.isnan(data)]
    _, sigmas, directions = np.linalg.svd(BLUR)
    kept = directions[sigmas**2 >= 0.01].T
    assert np.allclose(shown.restored[0].x, kept @ np.linalg.lstsq(K @ kept, b)[0], atol=1e-6)
    x = np.zeros(256)
    for _ in range(70):
        x -= K.T @ (K @ x - b)
    stopped = picture("restore", signal("steps", "early-stopping", 1 / 70, missing=missing))
    assert np.allclose(stopped.restored[0].x, x) and stopped.restored[0].optimality is None


def test_iteration_gets_better_and_then_worse():
    first, middle, last = (
        picture("restore", signal("steps", "early-stopping", 1 / k)).errors[0] for k in (1, 10, 1e4)
    )
    assert middle < first < last


def test_the_filter_factors_are_those_of_the_singular_values():
    shown = picture("filters", signal("steps", "ridge", 0.01))
    left, sigmas, _ = np.linalg.svd(BLUR)
    assert np.allclose(shown.spectra.singular_values, sigmas)
    assert np.allclose(shown.models[0].factors, sigmas**2 / (sigmas**2 + 0.01))
    assert np.allclose(shown.spectra.data[:100], np.abs(left.T @ shown.spectra.basis.observed.data)[:100])


@pytest.mark.parametrize(("missing", "within"), [(0.0, 1e-9), (0.3, 0.2)])
def test_the_l_curve_and_its_rules(missing, within):
    scene = signal("steps", "smooth", 1.0, missing=missing)
    curve, observed = picture("l-curve", scene).curve, Evaluator()(Queries(scene).observed)
    seen, D = ~np.isnan(observed.data), np.diff(np.eye(256), axis=0)
    K, b = BLUR[seen], observed.data[seen]

    def at(alpha):
        inverse = np.linalg.solve(K.T @ K + alpha * D.T @ D, K.T)
        x, left = inverse @ b, len(b) - np.trace(K @ inverse)
        squares = np.sum((K @ x - b) ** 2)
        return (
            squares / 2,
            np.sum((D @ x) ** 2) / 2,
            len(b) * squares / left**2,
            np.linalg.norm(x - observed.truth),
        )

    swept, places = curve.swept, np.flatnonzero(curve.swept.alphas > 1e-4)[::4]
    misfits, penalties, scores, errors = np.array([at(alpha) for alpha in swept.alphas[places]]).T
    assert np.allclose([swept.misfits[places], swept.penalties[places]], [misfits, penalties], 1e-3)
    assert np.allclose(curve.gcv[places], scores, within)
    chosen = {rule: at(alpha) for rule, alpha in curve.choices.items()}
    assert 2 * chosen["discrepancy"][0] == pytest.approx(len(b) * 0.04**2, 0.01)
    assert chosen["best"][3] <= 1.0001 * errors.min() and chosen["gcv"][2] <= (1.0001 + within) * scores.min()
    assert chosen["corner"][3] < 1.5 * chosen["best"][3]


@pytest.mark.parametrize(
    "scene", [signal("steps", alpha=1.0), signal("spikes", alpha=1.0), small(blur="none", noise=0.1)]
)
def test_the_rules_do_well_with_a_sparse_penalty(scene):
    curve = picture("l-curve", scene).curve
    errors = dict(zip(curve.choices, 10 ** curve.at(curve.choices.values())[:, 3], strict=True))
    assert errors["best"] == min(errors.values()) and errors["gcv"] < 1.6 * errors["best"]


def test_linked_models_have_the_same_misfit():
    scene = signal("steps", alpha=0.3).with_added_model(make_regulariser("ridge"))
    first, second = picture("restore", scene).restored
    assert first.misfit == pytest.approx(second.misfit, 0.02) and first.alpha != second.alpha


FLAT = Scene.of_signal(Signal(np.zeros(40), "flat")).with_degradation(noise=0.0)


@pytest.mark.parametrize("kind", REGULARISERS)
@pytest.mark.parametrize(
    "scene",
    [small(), small(blur="none", missing=0.4), small(already=True), FLAT],
    ids=["", "holes", "no truth", "flat"],
)
@pytest.mark.sweep(every=5)
def test_each_view_draws_or_explains(show, scene, kind):
    evaluate = Evaluator()
    scene = evaluate(resolve(scene.with_model(penalty=kind())))
    for id in SIGNAL_VIEWS:
        try:
            view = show(VIEWS[id], scene, evaluate=evaluate)
        except Inapplicable as reason:
            assert reason.edit is None or picture(id, reason.edit(scene))
            continue
        for alpha in (0.0, 1e9):
            view.present(picture_of(VIEWS[id], scene.with_model(alpha=alpha), evaluate))
            view.figure.grab()
            assert view.picture is not None and "{" not in view.figure.sentence.text


@pytest.mark.parametrize("scene", [small(missing=0.2), signal("steps", alpha=0.1, already=True)])
def test_whatever_a_scene_file_may_hold_is_drawn(show, scene):
    evaluate, scene = Evaluator(), replace(scene, models=scene.models * 3)
    for name in vars(RestoreOptions()):
        for value in ends_of(allowed_for(RestoreOptions, name)):
            assert show(
                VIEWS["restore"], with_options(scene, "restore", **{name: value}), evaluate=evaluate
            ).picture


def test_a_view_refuses_the_other_kind_of_subject():
    for views, scene in ((SIGNAL_VIEWS, sample("diabetes")), (TABLE_VIEWS, signal("steps"))):
        for id in views:
            if VIEWS[id].subject is not None:
                with pytest.raises(WrongSubject, match="This needs a"):
                    picture_request(id, scene)


def test_pictures_take_the_same_room_after_a_message(show):
    view = show(VIEWS["restore"], signal("phantom", "ridge"), size=(500, 420))
    drawn, cells = view.picture, [plot.cell for plot in view.figure.placed]
    view.explain("Cancelled.")
    view.present(drawn)
    assert [plot.cell for plot in view.figure.placed] == cells
