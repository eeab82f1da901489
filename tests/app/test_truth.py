"""What is on screen, and what is read off it, belongs to the present scene."""

import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

import normviz
from normviz._app.worker import Subscription
from normviz._base.progress import checkpoint, publish
from normviz._data.generators import Sparse
from normviz._data.signals import SIGNALS
from normviz._engine.losses import Huber, Logistic
from normviz._engine.penalties import Ridge, make_penalty
from normviz._model.queries import Queries
from normviz._model.request import request
from normviz._model.view_options import ContourOptions, MinNormOptions
from tests.app import inspection
from tests.app.driver import wait_until
from tests.views.showing import sample, with_options

DIABETES = normviz.load("sample:diabetes")


def to_ridge(scene):
    return scene.with_model(penalty=Ridge(), alpha=2.0)


def test_controls_stay_when_a_choice_swaps_them(open_window):
    app = open_window(views=["ball", "min-norm"])
    for signal in (True, False):
        app.choose(app.view("min-norm").controls.findChild(QComboBox), signal)
        assert inspection.faults(app) == []


def endless_search():
    publish("searching")
    while True:
        checkpoint()
        time.sleep(0.001)


def test_an_unfinished_picture_goes_when_the_last_whole_one_is_wanted_again(open_window):
    app, delivered = open_window(views=["ball"]), []
    worker, first = app.session.worker, app.scene
    subscription = Subscription(
        worker,
        lambda queries: request(str, "whole") if queries.scene == first else request(endless_search),
        streams=True,
    )
    subscription.delivered.connect(delivered.append)
    for scene, expected in ((first, "whole"), (to_ridge(first), "searching"), (first, "whole")):
        subscription.follow(scene)
        worker.submit()
        wait_until(lambda expected=expected: delivered[-1:] == [expected], seconds=20)
        assert subscription.shows_problem_of(scene)
    assert subscription.current


def test_go_to_alpha_min_means_the_new_penalty_s(open_window):
    app = open_window(sample("diabetes"), ["validation"])
    app.session.edit(to_ridge)
    app.view("validation").min_button.click()
    app.settle()
    assert app.scene.alpha == normviz.cross_validate(DIABETES.X, DIABETES.y, penalty="ridge").alpha_min


def test_nothing_is_read_off_the_last_model_s_picture(open_window):
    app = open_window(sample("diabetes"))
    app.choose(app.view("path").against_box, "norm")
    app.shortcut("Ctrl+K")
    app.session.edit(to_ridge)
    app.view("path").panels[0].cursor.moved.emit(0, np.array([30.0, 0]))
    app.view("contour").panels[0].edge.moved.emit(0, np.array([5.0, 0]))
    box = app.window.conventions_panel.boxes[0]
    box.setText("7")
    box.setModified(True)
    box.editingFinished.emit()
    assert "last model" in app.window.refusal.label.text()
    app.settle()
    assert app.scene.alpha == 2
    app.view("path").panels[0].cursor.moved.emit(0, np.array([30.0, 0]))
    app.settle()
    assert np.linalg.norm(app.view("path").picture.fit.weights) == pytest.approx(30, rel=0.01)


def test_points_added_faster_than_they_are_drawn_all_stay(open_window):
    app = open_window(sample("polynomial"), ["fit"])
    for x in (0.1, 0.2, 0.3):
        app.view("fit").plot.clicked.emit(np.array([x, -1.5]))
    app.settle()
    assert app.view("fit").handles.points[10:, 0].tolist() == [0.1, 0.2, 0.3]


def test_a_click_on_a_table_s_picture_while_a_signal_is_read_is_dropped(open_window):
    app = open_window(sample("diabetes"), ["path"])
    app.session.edit(lambda scene: scene.with_signal(SIGNALS["steps"]))
    app.view("path").pick("bmi")
    app.settle()
    assert app.scene.is_signal


def test_a_view_that_suits_either_subject_takes_edits_beside_a_signal(open_window):
    app = open_window(with_options(sample("diabetes"), "min-norm", signal=True), ["min-norm"])
    app.edit(lambda scene: scene.with_signal(SIGNALS["steps"]))
    app.view("min-norm").set_options(MinNormOptions, signal=False)
    assert not app.session.intended.options_of(MinNormOptions).signal


def test_the_axes_wait_for_a_dragged_point_and_then_follow_it(open_window):
    app = open_window(sample("polynomial"), ["fit"])
    view = app.view("fit")
    start, before = view.handles.points[0], view.plot.y_range
    app.drag(view, view.plot, start, (start[0], before[1]))
    wait_until(lambda: view.plot.y_range != before)
    app.rest()
    assert view.handles.points[0, 1] == pytest.approx(before[1], rel=0.02)
    assert inspection.faults(app) == []


@pytest.mark.parametrize("view", ["path", "validation"])
@pytest.mark.parametrize("name", ["diabetes", "sparse"])
def test_the_counts_along_the_top_are_true(open_window, view, name):
    app, data = open_window(sample(name), [view]), normviz.load(f"sample:{name}")
    top = app.view(view).panels[0].plot.axes["top"]

    def count(log_alpha):
        return str(np.count_nonzero(normviz.fit(data.X, data.y, alpha=10**log_alpha).coef))

    assert len(top.ticks) > 4
    for at, text in top.ticks:
        assert text in (count(at - 1e-9), count(at + 1e-9))  # a tick may stand on a knot
    for at in np.linspace(*sorted(at for at, _ in top.ticks[:2]), 7)[1:-1].tolist():
        app.edit(lambda scene, at=at: scene.with_model(alpha=10**at))
        assert top.pinned == (pytest.approx(at), count(at))


def test_a_view_that_cannot_even_ask_for_its_picture_says_so(open_window, monkeypatch, caplog):
    app = open_window()
    monkeypatch.setattr(Queries, "trace_of", lambda *_: 1 / 0)
    app.edit(lambda scene: scene.with_model(alpha=5.0).with_options(ContourOptions, layers=("eigen",)))
    assert "ZeroDivisionError" in app.view("contour").figure.message.text
    caplog.clear()


@pytest.mark.skipif(sys.platform != "linux", reason="makes glibc hand out the stacks that macOS does")
def test_the_solver_has_stack_enough_where_threads_get_little():
    program = """
import ctypes, os
os.environ["OPENBLAS_NUM_THREADS"] = "2"
from tests.benchmarks.frames import prepare
prepare()
from threadpoolctl import threadpool_limits
from normviz._data.generators import Sparse
from normviz._model.scene import Scene
from tests.app.driver import Driver
threadpool_limits(2)
libc, attributes = ctypes.CDLL(None), ctypes.create_string_buffer(128)
libc.pthread_attr_init(attributes)
libc.pthread_attr_setstacksize(attributes, ctypes.c_size_t(512 * 1024))
assert libc.pthread_setattr_default_np(attributes) == 0
app = Driver(Scene.of(Sparse(rows=300, columns=120), alpha=1e-4))
print(len(app.view("path").picture.fit.weights))
app.close()
"""
    assert (
        subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True).stdout == "120\n"
    )


@pytest.mark.parametrize("views", [["path", "coefficients"], ["validation", "fit"], ["resample"]], ids=str)
@pytest.mark.sweep(every=3)
def test_nothing_is_left_behind_as_models_come_and_go(open_window, views):
    app = open_window(with_options(sample("categories"), "resample", samples=3), views)
    for edit in (
        lambda scene: scene.with_added_model(make_penalty("group-lasso")),
        lambda scene: scene.with_model(loss=Huber(), alpha=0.05),
        lambda scene: with_options(scene.with_data(Sparse(40, 30, 3)), "resample", true_set=True),
        lambda scene: replace(scene, models=scene.models[:1], current=0),
    ):
        app.edit(edit)
        assert inspection.faults(app) == []


def test_a_return_to_a_step_of_a_drag_that_has_just_been_resolved_takes_effect(open_window):
    app = open_window(sample("diabetes"), ["path"])
    session, first = app.session, to_ridge(app.scene)
    session.edit(lambda _: first)
    session.edit(lambda scene: scene.with_model(loss=Huber()))
    session.changed.connect(lambda: session.edit(lambda _: first), Qt.ConnectionType.SingleShotConnection)
    wait_until(lambda: session.scene.penalty == Ridge())
    app.settle()
    assert session.intended is session.scene and session.scene == first


@pytest.mark.parametrize("cancelled", [True, False])
def test_a_rebuilt_window_shows_the_work_when_its_first_edit_comes_to_nothing(open_window, cancelled):
    app = open_window(sample("diabetes"), ["path"])
    before = app.scene
    app.shell._reopen("text size")
    app.session.edit(lambda scene: scene.with_model(loss=Logistic()))
    if cancelled:
        app.session.cancel()
    app.settle()
    assert app.session.intended is app.scene and app.scene == before
    assert app.window.refusal.isVisible() != cancelled
    assert app.view("path").picture.models[0].fit.alpha == before.alpha
