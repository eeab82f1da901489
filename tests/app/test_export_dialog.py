"""The export dialog's options for print."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from normviz._base.text import set_language
from normviz._engine.penalties import Ridge
from normviz._model.figure_options import FIGURE_OPTIONS, AxesOptions, FigureOptions
from tests.app.driver import wait_until
from tests.views.showing import sample


@pytest.fixture
def app(open_window):
    opened = open_window()
    opened.window.exports.dialog.show_for(["path"])
    return opened


def enter(line, text):
    line.selectAll()
    QTest.keyClicks(line, text)
    QTest.keyClick(line, Qt.Key.Key_Return)


def test_the_figure_has_its_views_in_the_order_of_the_window(app):
    app.window.exports.dialog.show_for(["descent", "eigen"])
    assert app.window.exports.dialog.views == ["descent", "eigen"]


def test_options_reach_the_scene_the_preview_and_the_file_and_can_be_undone(app, tmp_path):
    dialog = app.window.exports.dialog
    controls = dialog.figure_form.controls
    assert list(controls) == list(FIGURE_OPTIONS)
    wait_until(lambda: not dialog.preview.pixmap().isNull())
    plain = dialog.preview.pixmap().toImage()
    enter(controls["title"], "My path")
    enter(controls["xlim"], "1, 40")
    app.click(controls["bare"])
    app.choose(controls["notation"], "lambda")
    axes = frozenset({("path", AxesOptions(xlim=(1, 40)))})
    assert app.scene.figure == FigureOptions("My path", True, "lambda", axes)
    wait_until(lambda: dialog.preview.pixmap().toImage() != plain)
    dialog.save(file := tmp_path / "path.svg")
    wait_until(file.exists)
    text = "".join(ElementTree.parse(file).getroot().itertext())
    assert "My path" in text and "λ" in text and "α" not in text and "the model uses" not in text
    dialog.show_for(["path"])
    for _ in range(4):
        app.window.session.undo()
    assert app.scene.figure == FigureOptions() and controls["title"].text() == controls["xlim"].text() == ""


def test_a_finished_export_says_so_for_a_while_but_not_to_an_audience(app, tmp_path):
    window, toast = app.window, app.window.toast
    window.exports.dialog.close()

    def export(name):
        window.exports.numbers("path")
        app.choose_file(tmp_path / name)
        assert (tmp_path / name).exists()

    toast.timer.setInterval(600_000)
    export("first.csv")
    assert toast.isVisible() and toast.label.text() == "Saved “first.csv”." and not toast.buttons
    assert toast.timer.isActive()
    toast.timer.start(0)
    wait_until(toast.isHidden)
    toast.timer.setInterval(600_000)
    export("second.csv")
    window.presenter.toggle()
    assert toast.isHidden()
    export("third.csv")
    assert toast.isHidden()


def test_bad_limits_and_panels_are_explained(app):
    dialog = app.window.exports.dialog
    enter(dialog.figure_form.controls["ylim"], "5 to 1")
    assert "the smaller first" in dialog.notice.text() and app.scene.figure == FigureOptions()
    dialog.figure_form.controls["panel"].setValue(5)
    wait_until(lambda: "no panel 5" in dialog.preview.text())


def test_limits_can_be_taken_from_a_zoom(app):
    figure = app.docks["path"].view.figure
    figure.placed[0].set_zoom(0, (0.0, np.log10(20)))
    figure.zoomed.emit()
    app.click(app.window.exports.dialog.figure_form.zoom_button)
    assert app.scene.figure.axes_of("path") == AxesOptions(xlim=(1, 20))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_fits_a_small_screen(open_window, language):
    app = open_window()
    set_language(language)
    dialog = app.window.exports.dialog
    dialog.show_for(["path"])
    app.choose(dialog.sweep_box, "alpha")
    assert dialog.sizeHint().width() < 1300 and dialog.sizeHint().height() < 680


def test_the_height_of_a_paper_column_suits_its_rows_until_it_is_typed(open_window, tmp_path):
    app = open_window(sample("breast-cancer", penalty=Ridge()), ["coefficients"])
    dialog = app.window.exports.dialog
    dialog.show_for(["coefficients"])
    app.choose(dialog.preset_box, "paper")
    wait_until(lambda: dialog.height_box.value() > 9)
    for height in (dialog.height_box.value(), 6):
        dialog.height_box.setValue(height)
        dialog.dpi_box.setValue(100)
        dialog.save(tmp_path / "f.png")
        app.settle()
        with Image.open(tmp_path / "f.png") as image:
            assert image.height == pytest.approx(100 * height / 2.54, abs=1)
