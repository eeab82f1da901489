"""Ways to tell that a quiet window shows something false. Each gives a list of faults."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QPixmapCache
from PySide6.QtWidgets import QApplication, QMainWindow

from normviz._app.document import TALK
from normviz._app.panels.model_table import ALPHA, NAME, SIZE, VALIDATION
from normviz._app.status import Toast
from normviz._base.errors import NormvizError
from normviz._base.text import number
from normviz._model.comparison import validation_error
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.topics import lesson_or_example
from normviz._views.catalogue import picture_request
from normviz._views.narration import narration, plain_text

_NUMBERS = ("values", "polylines", "outlines", "faces", "points", "corners", "tails", "heads", "at_x", "at_y")


def docks_on_show(app):
    return [dock for dock in app.docks.values() if dock.isVisible() and not dock.visibleRegion().isEmpty()]


def faults(app):
    evaluate = Evaluator()
    return (
        stale_models(app, evaluate)
        + stale_words(app)
        + [
            f"{dock.instance}: {fault}"
            for dock in docks_on_show(app)
            for fault in (
                *stale_pixels(dock),
                *unusable_controls(dock),
                *stale_numbers(dock, app.scene, evaluate),
            )
        ]
    )


def stale_models(app, evaluate):
    """The table of models, and the link between their αs."""
    table, scene = app.window.penalty_panel.models.table, app.scene
    computed = app.session.worker.scheduler.outcome  # validating afresh would take most of a soak's time
    found = [] if not scene.is_linked or evaluate(resolve(scene)) == scene else ["the αs are out of step"]
    for place, queries in enumerate(Queries(scene).of_every_model if table.isVisible() else ()):
        truths = {
            NAME: lambda q: model_names(scene.models)[q.scene.current],
            ALPHA: lambda q: number(q.scene.alpha),
            SIZE: lambda q: f"{np.count_nonzero(evaluate(q.fit).weights):,}",
            VALIDATION: lambda q: number(computed(validation_error(q)).value, 4),
        }
        for column, truth in truths.items():
            if table.isColumnHidden(column):
                continue
            if (shown := table.text(place, column)) != "–" and shown != truth(queries):  # a dash: cancelled
                found.append(f"the table of models says {shown}, not {truth(queries)}")
    return found


def stale_words(app):
    """The lesson's text, against that of its step and the scene on show."""
    guide, visit = app.window.guide, app.document.visit
    if visit is None or guide.page is None:
        return ["a lesson's column and its visit disagree"] if visit or guide.column.isVisible() else []
    slide = (app.document.talk if visit.lesson == TALK else lesson_or_example(visit.lesson).slides)[
        visit.step
    ]
    if guide.page.slide != slide:
        return ["the column shows another step"]
    told = app.session.worker.scheduler.outcome(narration(slide, app.scene))
    if told is None or told.error:  # cancelled, or with no numbers to show
        return []
    shown, truth = guide.page.text.text(), plain_text(told.value.passages[slide.caption])
    return [] if shown == truth else [f"the column says {shown!r}, not {truth!r}"]


def _on_screen(widget, area):
    """What the platform holds for that part of the widget. `QWidget.grab` would paint it again."""
    window = widget.window()
    corner = widget.mapTo(window, area.topLeft())
    grabbed = window.screen().grabWindow(window.winId(), *corner.toTuple(), *area.size().toTuple())
    image = grabbed.toImage().convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(bytes(image.constBits()), np.uint8).reshape(image.height(), image.width(), 4) * 1.0


def _uncovered(widget):
    """Where no toast, which may time out, or other window, whose text cursor may blink, stands over it."""
    clear = np.ones((widget.height(), widget.width()), dtype=bool)
    for other in (*QApplication.topLevelWidgets(), *widget.window().findChildren(Toast)):
        if other.isVisible() and not (other is widget.window() or isinstance(other, QMainWindow)):
            origin = (
                widget.mapToGlobal(QPoint()) if other.isWindow() else widget.mapTo(other.parent(), QPoint())
            )
            place = other.frameGeometry().translated(-origin) & widget.rect()
            clear[place.top() : place.bottom() + 1, place.left() : place.right() + 1] = False
    return clear


def stale_pixels(dock):
    """The screen, against the screen after everything has been painted again."""
    figure = dock.view.figure
    area = figure.visibleRegion().boundingRect()  # a low dock scrolls
    if area.isEmpty():
        return []
    before = _on_screen(figure, area)
    clear = _uncovered(figure)[area.top() :, area.left() :]
    clear = clear[: before.shape[0], : before.shape[1]]  # it may reach past the screen
    QPixmapCache.clear()
    for item in figure.scene().items():
        item.update()
    figure.viewport().update()
    for _ in range(3):
        QApplication.processEvents()
    # Clipping to a changed region moves an antialiased edge by a shade or two.
    differing = np.count_nonzero((np.abs(_on_screen(figure, area) - before).max(axis=2) > 40) & clear)
    return [f"{differing} pixels differ from a full repaint"] if differing else []


def _offered(controls):
    return [holder for holder in controls.children() if holder.isWidgetType() and not holder.isHidden()]


def unusable_controls(dock):
    controls = dock.view.controls
    return [
        f"its control {place + 1} is out of sight or cut"
        for place, holder in enumerate(_offered(controls) if controls.isVisibleTo(dock) else [])
        if not holder.isVisible()
        or not controls.rect().contains(holder.geometry())
        or holder.width() < min(holder.sizeHint().width(), dock.widget().viewport().width() - 30)
        or holder.height() < holder.minimumSizeHint().height()
    ]


def stale_numbers(dock, scene, evaluate):
    """The view, against a new one of the same size that has seen no other scene."""
    view = dock.view
    if not dock.subscription.current or not view.figure.isVisible():
        return []
    fresh = dock.kind(view.theme)
    fresh.highlighted = view.highlighted
    fresh.set_axes(view.figure.options)
    fresh.controls.offer_only(view.controls._only)
    if fold := view.controls.fold_button:
        fresh.controls.fold_button.setChecked(fold.isChecked())
    fresh.figure.sentence._tallest = view.figure.sentence._tallest  # it never gives room back
    fresh.figure.resize(view.figure.size())
    fresh.figure.grab()  # which delivers the new size
    try:
        fresh.present(evaluate(picture_request(dock.instance, scene)))
    except NormvizError as reason:
        fresh.explain(str(reason))
    for plot, its in zip(view.figure.plots, fresh.figure.plots, strict=True):
        for axis, window in enumerate(plot.zoomed):
            its.set_zoom(axis, window)
    fresh.figure.zoomed.emit()
    ours, theirs = dict(_drawn(view)), dict(_drawn(fresh))
    fresh.dispose()
    return [
        f"{name} is {ours.get(name)!r:.200}, but in a fresh view {theirs.get(name)!r:.200}"
        for name in ours | theirs
        if not _alike(ours.get(name), theirs.get(name))
    ]


def _drawn(view):
    figure = view.figure
    yield "the message", figure.message.text
    if figure.message.text:
        return
    yield "the sentence", figure.sentence.text
    yield "the key", [text for _, text in figure.key.entries]
    yield "the choice of controls", [view.controls.children().index(each) for each in _offered(view.controls)]
    for place, plot in enumerate(figure.plots):
        if not plot.isVisible():
            continue
        yield f"plot {place}", [plot.x_range, plot.y_range, plot._heading]
        for side, axis in plot.axes.items():
            if axis.isVisible():
                yield f"plot {place}'s {side} axis", [axis.title, axis.ticks, axis.pinned]
        for depth, layer in enumerate(plot.layers):
            if layer.isVisible():
                labels = [(each.text, each.x, each.y) for each in getattr(layer, "labels", [])]
                numbers = [getattr(layer, name) for name in _NUMBERS if hasattr(layer, name)]
                yield f"plot {place}'s layer {depth} ({type(layer).__name__})", [*labels, *numbers]


def _alike(first, second):
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_alike, first, second))
    if first is None or second is None or isinstance(first, str) or isinstance(second, str):
        return first == second
    return np.shape(first) == np.shape(second) and np.allclose(first, second, 1e-9, 0, equal_nan=True)
