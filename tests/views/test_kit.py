"""Zooming, panning, hovering, shared axes and notation, with the mouse, on figures of known numbers."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from normviz._views.catalogue import VIEWS
from normviz._views.kit.axis import decade_ticks, round_ticks
from normviz._views.kit.figure import Figure
from normviz._views.kit.handles import Handles
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Markers
from normviz._views.kit.notation import respelt, respelt_latex, verbatim
from normviz._views.kit.theme import LIGHT
from tests.views.showing import SIGNAL_VIEWS, picture_of, sample, signal

LEFT, SHIFT, PLAIN = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.NoModifier,
)


@pytest.fixture
def figure(qapp):
    made = Figure(LIGHT)
    made.resize(700, 420)
    made.show()
    made.zoomed.connect(made.lay_out)
    yield made
    made.deleteLater()


def framed(figure, x=(0, 10), y=(0, 10), **keywords):
    plot = figure.add_plot(**keywords)
    plot.frame(x, y)
    figure.lay_out()
    return plot


def wheel(figure, place, notches):
    event = QWheelEvent(
        QPointF(place),
        QPointF(),
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(figure.viewport(), event)


def drag(figure, plot, start, end, modifier=PLAIN):
    start, end = plot.to_figure(start).toPoint(), plot.to_figure(end).toPoint()
    QTest.mousePress(figure.viewport(), LEFT, modifier, start)
    QTest.mouseMove(figure.viewport(), end)
    QTest.mouseRelease(figure.viewport(), LEFT, modifier, end)


def hovered(figure, plot, point):
    place, none = plot.to_figure(point), Qt.MouseButton.NoButton
    QApplication.sendEvent(
        figure.viewport(), QMouseEvent(QEvent.Type.MouseMove, place, place, none, none, PLAIN)
    )
    return figure.readout.lines


def test_the_wheel_zooms_about_the_mouse_and_comes_back_to_the_frame(figure):
    plot = framed(figure)
    place = plot.to_figure((2, 7))
    wheel(figure, place, 2)
    assert np.allclose(plot.window, [(2 - 2 * 0.64, 2 + 8 * 0.64), (7 - 7 * 0.64, 7 + 3 * 0.64)])
    wheel(figure, plot.to_figure((5, 5)), -3)
    assert plot.window == [(0, 10), (0, 10)] and not figure.hint.isVisible()


def test_the_wheel_on_an_axis_zooms_that_one(figure):
    plot = framed(figure)
    wheel(figure, plot.to_figure((5, 0)) + QPointF(0, 8), 1)
    assert np.allclose(plot.window, [(1, 9), (0, 10)])


def test_a_drag_pans_unless_the_view_has_a_use_for_it(figure):
    plot, swept, moved = framed(figure), [], []
    handle = Handles(plot, "red")
    handle.set([(1, 1)])
    handle.moved.connect(lambda _, point: moved.append(point))
    drag(figure, plot, (1, 1), (2, 2))
    assert np.allclose(moved, [(2, 2)], atol=0.05) and not any(plot.zoomed)
    drag(figure, plot, (5, 5), (7, 4))
    assert np.allclose(plot.window, [(-2, 8), (1, 11)], atol=0.05)
    plot.swept.connect(lambda _, point: swept.append(point))
    drag(figure, plot, (5, 5), (3, 6))
    assert len(swept) == 1 and np.allclose(plot.window, [(-2, 8), (1, 11)], atol=0.05)
    drag(figure, plot, (5, 5), (3, 6), SHIFT)
    assert len(swept) == 1 and np.allclose(plot.window, [(0, 10), (0, 10)], atol=0.1)


def test_a_double_click_resets_and_is_no_click(figure, qtbot):
    plot, clicks = framed(figure), []
    plot.clicked.connect(clicks.append)
    place = plot.to_figure((5, 5)).toPoint()
    wheel(figure, place, 3)
    QTest.mouseClick(figure.viewport(), LEFT, pos=place)
    QTest.mouseDClick(figure.viewport(), LEFT, pos=place)
    QTest.mouseRelease(figure.viewport(), LEFT, pos=place)
    assert plot.window == [(0, 10), (0, 10)]
    wheel(figure, place, 3)
    QTest.mouseClick(figure.viewport(), LEFT, pos=plot.to_figure((6, 6)).toPoint())
    qtbot.waitUntil(lambda: bool(clicks))
    assert np.allclose(clicks, [(6, 6)], atol=0.05)


def test_a_waiting_click_is_dropped_with_what_it_was_on(figure, qtbot):
    plot, clicks = framed(figure), []
    plot.clicked.connect(clicks.append)
    for change in (plot.reset_zoom, lambda: figure.place({})):
        wheel(figure, place := plot.to_figure((5, 5)).toPoint(), 3)
        QTest.mouseClick(figure.viewport(), LEFT, pos=place)
        change()
        figure.lay_out()
        qtbot.waitUntil(lambda: not figure._pointer._wait.isActive())
    assert clicks == []


def test_a_zoom_is_dropped_with_its_meaning(figure):
    plot = framed(figure)
    for change, holds in [
        (lambda: plot.frame((0, 12), (-1, 9)), True),
        (lambda: plot.set_axis("bottom", "the norm"), False),
        (lambda: plot.frame((100, 110), (0, 10)), False),
    ]:
        wheel(figure, plot.to_figure((5, 5)), 1)
        before = plot.window
        change()
        figure.lay_out()
        assert (plot.window == before) == any(plot.zoomed) == holds


@pytest.mark.parametrize("size", [(900, 400), (400, 800)])
def test_panels_share_their_frames_scale_and_zoom(figure, size):
    figure.resize(*size)
    first, second, third = panels = figure.add_panels(square=True)
    first.frame((0, 4), (0, 1))
    second.frame((-3, 1), (0, 2))
    third.frame((-99, 99), (-99, 99))
    figure.show_panels(panels, ["Ridge", "Lasso"], 0)
    figure.lay_out()
    for _ in range(2):
        assert first.window == second.window and first.area == second.area and not third.isVisible()
        assert np.isclose(*np.abs(first.to_pixels((1, 1)) - first.to_pixels((0, 0))))
        assert [axis.labelled for plot in (first, second) for axis in plot.axes.values()].count(False) == 1
        wheel(figure, second.to_figure((0.5, 1)), 1)
    assert np.isclose(np.ptp(first.x_range), 7 * 0.64, rtol=0.05)


def test_hovering_names_and_reads_off(figure):
    plot = framed(figure, (-2, 2), (0, 3000))
    plot.set_axis("bottom", "α", log=True)
    plot.set_axis("left", "error")
    many, point, bars = Lines(plot, "grey"), Markers(plot, "red"), Boxes(plot, "blue")
    heights = [2500 + 0.1 * place if place else 1000 for place in range(3000)][::-1]
    broken = [row for height in heights for row in ((-2, height), (2, height), (np.nan, np.nan))]
    many.set([broken], names=[f"x{place}" for place in range(3000)])
    point.set([(-1, 1000)])
    bars.set([(0.9, 0, 1.1, 500)], names=["bmi"])
    figure.key.set([(point, "best")])
    figure.lay_out()
    name, alpha, error = hovered(figure, plot, (0.5, 1010))
    assert (name, error) == ("x2999", "error = 1000")
    assert float(alpha.removeprefix("α = ")) == pytest.approx(10**0.5, rel=0.02)
    assert hovered(figure, plot, (-1, 1000)) == ["best", "α = 0.1", "error = 1000"]
    assert hovered(figure, plot, (1.05, 200)) == ["bmi", "α = 10", "error = 500"]
    bars.set([(0.9, 0, 1.1, 600)], names=["bmi"])
    figure.lay_out()
    assert figure.readout.lines[-1] == "error = 600"
    assert hovered(figure, plot, (0, 1800)) == []


def test_notation_changes_symbols_and_not_words_or_users_names():
    assert (
        respelt("At α = 2, ‖w‖₁ of w* was low: w…th, λᵢ/(λᵢ + α)")
        == "At λ = 2, ‖β‖₁ of β* was low: w…th, eᵢ/(eᵢ + λ)"
    )
    assert respelt(f"{verbatim('w')} and {verbatim('α-tocopherol')} at α") == "w and α-tocopherol at λ"
    assert respelt_latex(r"w \leftarrow \alpha w").split() == [r"\beta", r"\leftarrow", r"\lambda", r"\beta"]


@pytest.mark.parametrize("id", VIEWS)
@pytest.mark.sweep(every=3)
def test_every_view_zooms_and_holds_it_while_alpha_moves(show, id):
    scene = sample("two-class" if id == "network" else "sandbox", alpha=0.1)
    scene = signal("steps", alpha=0.1) if id in SIGNAL_VIEWS else scene
    view = show(VIEWS[id], scene)
    plot = view.figure.placed[0]
    home = plot.window
    wheel(view.figure, plot.to_figure(np.mean(home, axis=1)), 2)
    closer = plot.window
    assert (np.ptp(closer, axis=1) / np.ptp(home, axis=1)).min() == pytest.approx(0.64, rel=0.05)
    view.present(picture_of(VIEWS[id], scene.with_model(alpha=0.12)))
    view.figure.grab()
    assert np.allclose(np.mean(plot.window, axis=1), np.mean(closer, axis=1)) and any(plot.zoomed)


@pytest.mark.parametrize("width", [1, 2])
def test_dashes_stay_put_when_part_of_a_curve_is_painted_again(figure, width):
    x = np.linspace(0, 10, 300)
    Lines(framed(figure), LIGHT.ink, width, dash="dashed").set_xy(x, 5 + 4 * np.sin(x))
    whole = figure.grab()
    for left in range(100, 600, 70):
        part = QRect(left, 60, 90, 200)
        once, again = (
            np.frombuffer(bytes(each.toImage().constBits()), np.uint8)
            for each in (whole.copy(part), figure.grab(part))
        )
        assert np.abs(once.astype(int) - again).max() <= 40


@pytest.mark.parametrize("ticks", [round_ticks, decade_ticks])
def test_the_shortest_axis_has_two_numbers(ticks):
    for low, length in np.random.RandomState(0).uniform((-9, 0.01), (3, 12), (500, 2)).tolist():
        labelled = [value for value, text in ticks(low, low + length, 1) if text]
        assert 2 <= len(labelled) <= 7 and low <= min(labelled) < max(labelled) <= low + length
    assert round_ticks(0.5, 1.5, 1, whole=True) == [(1, "1")]


def test_selected_paths_keep_their_names_when_a_zoom_leaves_the_cursor_out(show):
    view = show(VIEWS["path"], sample("hitters", alpha=100.0))
    panel = view.panels[0]
    names = {label.text for label, _ in panel.cursor_names.placed()}
    panel.plot.set_zoom(0, (0.0, 1.0))
    view.present(view.picture)
    placed = panel.cursor_names.placed()
    assert names and {label.text for label, _ in placed} == names and {label.x for label, _ in placed} == {1}


def test_a_view_is_placed_in_the_room_that_its_sentence_leaves(show, monkeypatch):
    view, rooms = show(VIEWS["fit"], sample("polynomial")), []

    def draw(picture):
        rooms.append(view.figure.room())
        view.figure.sentence.set("a long sentence " * 40)

    monkeypatch.setattr(view, "draw", draw)
    view.present(view.picture)
    assert rooms[0] != rooms[-1] == view.figure.room()
