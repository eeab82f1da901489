"""A signal or a picture in the window."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QComboBox, QSlider

from normviz._app.panels.model_table import TEST
from normviz._data.phantom import phantom
from normviz._data.samples import SAMPLES
from normviz._data.signals import SIGNALS, ColumnSignal, PictureFile
from normviz._engine.inverse.regularisers import Smoothness
from normviz._model.scene import Scene
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import DEFAULT_ARRANGEMENT, SIGNAL_ARRANGEMENT, Document, Slide
from tests.app import inspection
from tests.views.showing import sample, signal


@pytest.fixture
def photograph(tmp_path):
    Image.fromarray((255 * phantom(64)[:48]).astype(np.uint8)).save(file := tmp_path / "mine.png")
    return file


def test_the_workspace_turns_to_a_picture_and_another_back_to_the_same_table(open_window):
    app = open_window(sample("hitters", alpha=7.0))
    table = app.scene
    app.window.workspaces.actions["inverse"].trigger()
    app.settle()
    assert (
        app.scene.subject.origin == SIGNALS["camera"]
        and "27.3 dB" in app.view("restore").figure.sentence.text
    )
    assert app.window.signal_panel.isVisible() and not app.window.data_panel.isVisible()
    assert "solved exactly" in app.window.alpha_panel.verdict.text()
    app.shortcut("Ctrl+1")
    assert app.scene == table and app.window.data_panel.isVisible() and inspection.faults(app) == []


def test_a_view_of_the_wrong_kind_offers_the_click_that_suits_it(open_window):
    app = open_window(signal("steps", alpha=0.1), ["restore", "validation", "ball"])
    before = app.scene
    for wrong, right in (("validation", "restore"), ("restore", "ball")):
        assert (
            "This needs" in app.view(wrong).figure.message.text and not app.view(wrong).controls.isVisible()
        )
        app.click(app.docks[wrong].remedy_button)
        assert app.view(wrong).picture is not None and app.view(wrong).controls.isVisible()
        assert app.view(right).picture is None
    assert app.scene == before


def test_a_dropped_picture_brings_its_views_and_a_bad_one_leaves_the_scene(open_window, photograph):
    app = open_window()
    app.open(photograph)
    assert app.layout.arrangement == SIGNAL_ARRANGEMENT and app.view(
        "restore"
    ).picture.observed.truth.shape == (48, 64)
    before = app.scene
    photograph.write_bytes(photograph.read_bytes()[:150])
    app.open(photograph)
    assert app.scene is before and "damaged" in app.window.refusal.label.text()
    app.shortcut("Ctrl+Z")
    assert app.layout.arrangement == DEFAULT_ARRANGEMENT and not app.scene.is_signal


def test_the_slider_the_penalty_box_and_the_rules(open_window):
    app = open_window(signal("steps", alpha=0.1), ["restore", "l-curve"])
    app.window.findChild(QSlider, "alpha_slider").setValue(8000)
    app.settle()
    misfit = app.view("restore").picture.restored[0].misfit
    assert app.view("restore").picture.restored[0].alpha == app.scene.alpha > 0.1
    app.choose(app.window.findChild(QComboBox, "penalty_box"), "smooth")
    assert app.view("restore").picture.restored[0].misfit == pytest.approx(misfit, 0.02)
    view = app.view("l-curve")
    for rule, button in view.buttons.items():
        app.click(button)
        assert app.scene.alpha == view.picture.curve.choices[rule]
    app.click_at(view, view.plots[1], view.marks["discrepancy"][1].points[0])
    assert app.scene.alpha == view.picture.curve.choices["discrepancy"]
    app.shortcut("Ctrl+D")
    app.shortcut("Ctrl+D")
    app.click(app.window.penalty_panel.models.best_button)
    assert app.view("restore").picture.names == ("Smoothness", "Ridge (L2)", "Total variation")
    assert np.argmin(app.view("restore").picture.errors) == 2 and inspection.faults(app) == []


def test_the_table_of_models_gives_the_error_as_the_figure_does(open_window):
    app = open_window(signal("steps"), ["restore"])
    app.shortcut("Ctrl+D")
    picture, table = app.view("restore").picture, app.window.penalty_panel.models.table
    x, truth = picture.restored[1].x, picture.observed.truth
    error = f"{100 * np.linalg.norm(x - truth) / np.linalg.norm(truth):.3g}%"
    assert table.text(1, TEST) == error and error in picture.sentence


def test_the_panel_shows_only_what_applies(open_window):
    app = open_window(signal("steps", "smooth", 0.1), ["restore"])
    panel = app.window.signal_panel
    app.choose(panel.blur_box, "none")
    assert panel.noise_dial.isVisible() and not (
        panel.width_dial.isVisible() or panel.unerase_button.isVisible()
    )
    app.click(panel.already_box)
    assert not panel.noise_dial.isVisible() and app.view("restore").picture.observed.truth is None
    app.choose(panel.source_box, SAMPLES["longley"])
    app.edit(lambda scene: scene.with_signal(ColumnSignal(scene.table.source, "GNP")))
    assert (
        app.view("restore").picture.observed.data.tolist()
        == SAMPLES["longley"].read().column("GNP").values.tolist()
    )


def test_a_signal_is_redrawn_in_one_step_of_undo(open_window):
    app = open_window(signal("steps", "smooth", 0.1), ["restore"])
    view = app.view("restore")
    app.choose(view.signal_tool, "draw")
    before = app.scene
    app.drag(view, view.curves.plots[0], (20, 0.2), (100, 0.6))
    truth = view.picture.observed.truth
    assert np.allclose(truth[21:98], np.linspace(0.2, 0.6, 81)[2:79], atol=0.02)
    assert np.array_equal(truth[102:], before.subject.source.values[102:])
    app.shortcut("Ctrl+Z")
    assert app.scene == before


def test_the_brush_the_magnifier_and_the_profile_survive_a_file(open_window, photograph, tmp_path):
    app = open_window(views=["restore"])
    table = app.scene
    app.edit(lambda _: Scene.of_signal(PictureFile(photograph), penalty=Smoothness(), alpha=0.1))
    view = app.view("restore")
    gallery, truth = view.gallery, view.picture.observed.truth
    app.click_at(view, gallery.plots[2], (20, 30))
    assert np.array_equal(gallery.panels[0].inset.values, truth[15:21, 17:23])
    app.drag(view, gallery.plots[0], gallery.line_handles.points[2], (32, 37.5))
    assert set(gallery.true_profile.polylines[0][:, 1]) == set(truth[10, 16:48])
    app.choose(view.picture_tool, "erase")
    app.drag(view, gallery.plots[1], (10.5, 40.5), (30.5, 40.5))
    rows, columns = np.nonzero(np.isnan(view.picture.observed.data))
    assert abs(rows.mean() - 7) < 0.6 and abs(columns.mean() - 20) < 0.6 and inspection.faults(app) == []

    write_document(Document(Slide(app.scene), (Slide(table), Slide(app.scene))), tmp_path / "s.normviz")
    read = read_document(tmp_path / "s.normviz")
    assert [slide.scene.is_signal for slide in read.talk] == [False, True]
    assert (read.shown.scene.subject.erased, read.shown.scene.options) == (
        app.scene.subject.erased,
        app.scene.options,
    )
    app.click(app.window.signal_panel.unerase_button)
    assert view.picture.observed.problem.mask is None


def test_iteration_is_stepped(open_window):
    app = open_window(signal("steps", "early-stopping", 1.0), ["restore"])
    view = app.view("restore")
    view.step_box.stepUp()
    app.settle()
    assert app.scene.alpha == 0.5 and "step 2" in view.figure.sentence.text
    assert app.window.alpha_panel.verdict.text() == ""


def test_a_file_of_one_column_can_be_a_signal(open_window, tmp_path):
    (file := tmp_path / "one.csv").write_text("level\n" + "".join(f"{at % 7}.5\n" for at in range(30)))
    app = open_window()
    app.open(file)
    app.click(app.window.table_window.signal_button)
    assert app.view("restore").picture.observed.data[:3].tolist() == [0.5, 1.5, 2.5]
    assert not app.window.table_window.isVisible()
