"""The phase transition, and the phantom from a few Fourier lines."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QToolButton

from normviz._base.progress import supervised
from normviz._data.signals import SIGNALS
from normviz._model.scene import Scene
from normviz._model.view_options import MinNormOptions, SensingOptions
from normviz._views.catalogue import VIEWS
from normviz._views.export.words import models_shown
from normviz._views.kit.theme import LIGHT
from normviz._views.phase_transition import with_trial_of
from normviz._views.sensing import _run as search  # itself, where the other tests remember its results
from tests.app import inspection
from tests.views.showing import picture, sample, with_options

SCENE, SIGNAL = sample("sandbox"), Scene.of_signal(SIGNALS["steps"])


class Watcher(list):
    publish = list.append

    def checkpoint(self, fraction):
        pass


def table(view, **options):
    headings, *rows = VIEWS[view].as_rows(picture(view, SCENE, **options))
    return pd.DataFrame(rows, columns=headings)


def variation(x):
    return np.hypot(np.roll(x, -1, 0) - x, np.roll(x, -1, 1) - x).sum()


def test_recovery_ends_at_the_boundary():
    cells = table("phase-transition")
    assert (cells.delta == cells.m / 100).all() and (cells.rho == cells.k / cells.m).all()
    half = cells[cells.delta == 0.5]
    assert half.rho[half.success >= 0.5].max() == pytest.approx(0.3857, abs=0.03)
    margin = (cells.rho - cells.boundary)[cells.delta.between(0.2, 0.9)]
    assert cells.success[margin.index[margin < -0.2]].min() > 0.9
    assert cells.success[margin.index[margin > 0.2]].max() < 0.1


def test_the_cells_fill_in_trial_by_trial():
    with supervised(seen := Watcher()):
        whole = picture("phase-transition", SCENE, trials=5).trials
    assert [each.most.tolist() for each in seen] == [whole.most[:done].tolist() for done in range(1, 6)]


def test_each_cell_is_painted_by_its_share(show):
    view = show(VIEWS["phase-transition"], SCENE)
    image, trials = view.figure.grab().toImage(), view.picture.trials
    never, always = QColor(LIGHT.panel).red(), QColor(LIGHT.loss).red()
    for cell in [(50, 5), (50, 16), (50, 22), (50, 45), (6, 2), (90, 66)]:
        red = image.pixelColor(view.plot.to_figure(trials.place_of(cell)).toPoint()).red()
        assert (red - never) / (always - never) == pytest.approx(trials.recovered(cell).mean(), abs=0.01)


def test_clicks_on_a_cell_go_through_its_very_trials():
    scene, cell, outcomes = SCENE, (5, 1), {}
    trials = picture("phase-transition", scene, unknowns=50, trials=8).trials
    for _ in range(8):
        scene = with_trial_of(scene, trials, cell)
        shown = picture("min-norm", scene)
        outcomes[scene.options_of(MinNormOptions).seed] = np.allclose(shown.found[1], shown.truth)
    assert [outcomes[seed] for seed in range(8)] == trials.recovered(cell).tolist()
    assert len(set(outcomes.values())) == 2


def test_a_click_opens_min_norm_at_a_typical_trial(open_window):
    app = open_window(views=["phase-transition"])
    view = app.view("phase-transition")
    for point, k, recovered in (((0.5, 0.2), 10, True), ((0.51, 0.6), 30, False)):
        app.click_at(view, view.plot, point)
        app.rest()
        shown = app.view("min-norm").picture
        assert (len(shown.truth), np.count_nonzero(shown.truth)) == (100, k)
        assert np.allclose(shown.found[1], shown.truth) == recovered
        assert view.mark.points.tolist() == [[0.5, k / 50]]
    assert inspection.faults(app) == []
    app.docks["phase-transition"].close()
    app.click(app.view("min-norm").how_often_button)
    assert app.docks["phase-transition"].isVisible()


def test_22_lines_recover_the_phantom():
    errors = table("sensing").set_index("method").error
    assert errors["l2"] == pytest.approx(0.54, abs=0.01) and errors["tv"] < 1e-3


def test_with_too_few_lines_another_picture_fits_with_less_variation():
    shown = picture("sensing", SCENE, lines=12)
    truth, mask = shown.measured.truth, np.fft.ifftshift(shown.measured.mask) > 0
    assert np.abs(np.fft.fft2(shown.tv - truth, norm="ortho")[mask]).max() < 1e-4
    assert variation(shown.tv) < variation(truth) and shown.errors["tv"] > 0.1
    assert "more lines" in shown.sentence


def test_the_search_shows_its_steps_and_replays_them():
    start = picture("sensing", SCENE, progress=0.0)
    assert start.errors["tv"] == pytest.approx(start.errors["l2"]) and "step 0" in start.sentence
    with supervised(seen := Watcher()):
        run = search(start.measured, 40)
    errors = [start.measured.error(each.iterates[max(each.iterates)]) for each in seen]
    assert len(errors) > 5 and errors == sorted(errors, reverse=True) and not run.converged


def test_the_slider_moves_by_one_line_and_ends_a_replay(open_window):
    app = open_window(with_options(SCENE, "sensing", progress=0.5), views=["sensing"])
    app.press(app.view("sensing").dial.slider, Qt.Key.Key_Right)
    assert app.scene.options_of(SensingOptions) == SensingOptions(lines=23)
    assert app.view("sensing").mask.plot.heading == "23 Fourier lines" and inspection.faults(app) == []


def test_a_workspace_button_offers_each_and_no_caption_names_a_model(open_window):
    app = open_window()
    for name, view in (("Compressed sensing", "sensing"), ("Phase transition", "phase-transition")):
        buttons = app.window.menuBar().findChildren(QToolButton)
        next(each for button in buttons for each in button.actions() if each.text() == name).trigger()
        app.rest()
        assert app.layout.arrangement[0] == (view,) and inspection.faults(app) == []
        assert models_shown(app.scene, [app.view(view)]) == {}


@pytest.mark.parametrize("view", ["sensing", "phase-transition"])
def test_the_subject_makes_no_difference(view):
    rows = (list(VIEWS[view].as_rows(picture(view, scene))) for scene in (SCENE, SIGNAL))
    assert next(rows) == next(rows)


def test_a_trial_shows_while_the_subject_is_a_signal(open_window):
    app = open_window(SIGNAL, views=["sensing", "phase-transition"])
    view = app.view("phase-transition")
    app.click_at(view, view.plot, (0.5, 0.2))
    app.rest()
    assert np.count_nonzero(app.view("min-norm").picture.truth) == 10
    assert app.scene.is_signal and app.view("sensing").picture.errors["tv"] < 0.01
