"""The cursors and controls of the views that train, in the window."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from pytest import approx

from normviz._engine.penalties import Ridge
from normviz._model.view_options import NetworkOptions
from tests.app.driver import LEFT, wait_until
from tests.views.showing import sample


def test_moving_the_epoch_shows_no_draft_and_trains_nothing_again(open_window):
    app = open_window(sample("two-class", penalty=Ridge(), alpha=0.01), ["network"])
    view, shown = app.view("network"), []
    run = view.picture.panels[0].run
    app.docks["network"].subscription.delivered.connect(shown.append)
    for epoch in (500, 20, 1000):
        app.edit(lambda scene, epoch=epoch: scene.with_options(NetworkOptions, epoch=epoch))
    assert [each.epoch for each in shown] == [500, 20, 1000]
    assert all(each.panels[0].run is run for each in shown)
    app.press(view.figure, Qt.Key.Key_Left)
    assert view.picture.epoch == 980


def test_a_tick_adds_a_network_and_its_own_control(open_window):
    app = open_window(views=["network"])
    view = app.view("network")
    assert "constant" in view.figure.sentence.text
    app.click(view.lower_button)
    assert "constant" not in view.figure.sentence.text and not view.own_controls["dropout"].isVisible()
    view.ticks["dropout"].trigger()
    app.settle()
    assert len(view.picture.panels) == 2 and view.own_controls["dropout"].isVisible()


def test_the_dropout_rate_sets_ridge_s_alpha(open_window):
    app = open_window(sample("diabetes"), ["noise"])
    view = app.view("noise")
    view.rate_dial.slider.setValue(100)
    app.settle()
    assert (app.scene.penalty, app.scene.alpha) == (Ridge(), approx(0.45 / 0.55))
    app.click(view.step_button)
    app.click(view.step_button)
    assert view.picture.step == 1 and "q = 0.45" in view.figure.sentence.text


def test_descent_s_axes_wait_until_its_start_is_let_go(open_window):
    app = open_window(sample("diabetes", ("bmi", "s4"), penalty=Ridge(), alpha=1.0), ["descent"])
    view = app.view("descent")
    before, canvas = view.plot.window, view.figure.viewport()
    place = view.plot.to_figure(view.start.points[0]).toPoint()
    QTest.mousePress(canvas, LEFT, pos=place)
    QTest.mouseMove(canvas, place + QPoint(0, 60))
    app.rest()
    assert view.plot.window == before
    assert view.plot.to_figure(view.start.points[0]).y() == approx(place.y() + 60, abs=1)
    QTest.mouseRelease(canvas, LEFT, pos=place + QPoint(0, 60))
    wait_until(lambda: view.plot.window != before)


def test_a_long_job_that_only_shares_its_needs_is_still_drafted_first(open_window):
    app = open_window(sample("diabetes").with_added_model(Ridge()), ["path"])
    waiting = [each for each in app.session.worker.subscriptions if each._exact_at_rest and each._scene]
    assert waiting
    for each in waiting:
        each.follow(app.scene.with_every_model(alpha=1.234))
        assert each._flight is each._draft_request() is not each._goal
