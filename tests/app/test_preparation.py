"""Notices' buttons and the column list, in the window."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from normviz._app.panels.columns import NAME
from normviz._data.samples import SAMPLES
from normviz._data.table import Table
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.scene import Scene
from tests.app.driver import LEFT
from tests.app.test_models import cell, from_menu
from tests.views.showing import sample


def data(app):
    return Evaluator()(Queries(app.scene).data)


def buttons(parent):
    return {each.text(): each for each in parent.findChildren(QPushButton) if each.isVisibleTo(parent)}


def test_a_clean_table_shows_none_of_it(open_window):
    panel = open_window(sample("diabetes"), ["coefficients"]).window.data_panel
    parts = panel.advice, panel.log_button, panel.positive_box, panel.fill_box, panel.codes_box
    assert not any(each.isVisible() for each in parts)


def test_a_notice_is_remedied_undone_and_dismissed(open_window):
    app = open_window(sample("penguins"), ["coefficients"])
    panel = app.window.data_panel
    app.click(buttons(panel.advice)["Fill the gaps"])
    assert len(data(app).y) == 342 and not panel.advice.isVisible() and panel.fill_box.isChecked()
    app.click(panel.fill_box)
    assert len(data(app).y) == 333 and panel.advice.isVisible()
    panel.advice.dismissed.emit(str(panel.advice.shown[0][0]))
    assert not panel.advice.isVisible() and "Dropped 11" in panel.notices.text()


def test_a_refused_target_offers_its_classes(open_window):
    app = open_window(sample("penguins"), ["coefficients"])
    app.choose(app.window.data_panel.target_box, "species")
    app.click(buttons(app.window.refusal)["Count “Gentoo” as 1"])
    assert data(app).y.sum() == 119
    app.choose(app.window.data_panel.positive_box, "Adelie")
    assert data(app).y.sum() == 146
    from_menu(app, "body_mass_g", "logarithm")
    assert (
        cell(app, "body_mass_g", NAME).data() == "log(body_mass_g)" and "log(body_mass_g)" in data(app).names
    )


def test_a_refused_file_offers_its_remedy_and_the_target_is_logged(open_window, tmp_path):
    app = open_window(views=["coefficients"])
    rows = "".join(f"{n % 7},{'NA' if n else 'yes'},{'NA' if n != 1 else 3},{1.5**n}\n" for n in range(20))
    (tmp_path / "t.csv").write_text("a,pool,b,price\n" + rows)
    app.open(tmp_path / "t.csv")
    app.click(buttons(app.window.table_window.remedies)["Fill the gaps"])
    assert not app.window.table_window.isVisible()
    app.click(app.window.data_panel.log_button)
    np.testing.assert_allclose(data(app).y, np.arange(20) * np.log(1.5))


def test_a_garbled_name_is_mended_by_its_notice(open_window, tmp_path):
    app = open_window(views=["coefficients"])
    (tmp_path / "t.csv").write_bytes("面积（㎡）,价格\n1,2.5\n3,1.5\n4,7.5\n".encode("gb18030"))
    app.open(tmp_path / "t.csv")
    app.click(buttons(app.window.data_panel.advice)["Read as gb18030"])
    assert data(app).names == ("面积（㎡）",)


def test_one_tick_changes_all_the_selected_columns(open_window):
    names = [f"x{place}" for place in range(80)]
    table = Table.from_arrays("t", [*names, "y"], np.random.RandomState(0).normal(size=(30, 81)))
    app = open_window(Scene.of(table), ["coefficients"])
    columns = app.window.data_panel.columns

    def click(name, x, modifier=Qt.KeyboardModifier.NoModifier):
        columns.scrollTo(index := cell(app, name, NAME))
        QTest.mouseClick(
            columns.viewport(), LEFT, modifier, QPoint(x, columns.visualRect(index).center().y())
        )
        app.settle()

    click("x5", 80)
    click("x74", 80, Qt.KeyboardModifier.ShiftModifier)
    click("x70", 9)
    assert data(app).names == (*names[:5], *names[75:])
    from_menu(app, "x20", "only these")
    assert data(app).names == tuple(names[5:75])


def test_a_best_alpha_at_the_end_of_the_grid_is_pointed_out_once_it_is_known(open_window):
    X = np.random.RandomState(0).normal(size=(30, 2))
    app = open_window(Scene.of(Table.from_arrays("t", "aby", np.column_stack([X, X.sum(1)]))), ["validation"])
    ((words, (remedy,)),) = app.window.data_panel.advice.shown
    app.click(*buttons(app.window.data_panel.advice).values())
    assert "smallest" in words and app.scene.alpha == remedy.value


def test_the_curve_stands_in_for_contours_while_there_is_one_feature(open_window):
    app = open_window()
    for id, first in (("counts", "fit"), ("outliers", "fit"), ("longley", "contour")):
        app.choose(app.window.data_panel.source_box, SAMPLES[id])
        assert app.window.dock_layout.arrangement == ((first,), ("path", "coefficients"))


def test_unfolded_controls_are_scrolled_into_sight(open_window):
    app = open_window(sample("penguins"), ["coefficients"])
    panel = app.window.data_panel
    panel.setFixedHeight(200)
    app.settle()
    app.click(panel.form.fold_button)
    assert panel.test_box.visibleRegion().boundingRect() == panel.test_box.rect()
    app.choose(panel.source_box, SAMPLES["hitters"])
    assert panel.verticalScrollBar().value() == 0
