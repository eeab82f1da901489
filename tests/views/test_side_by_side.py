"""Several models in the geometry views."""

import numpy as np
import pytest
from scipy.stats import laplace, norm

import normviz
from normviz._engine.penalties import L0, Ridge
from normviz._engine.penalties.mcp import MCP
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import opening_scene
from normviz._views.catalogue import VIEWS
from tests.views.showing import picture, three_models, with_options

BOTH = opening_scene().with_added_model(Ridge())
OURS = "contour", "ball", "prior", "shrinkage", "min-norm", "descent"


def edits_of(view):
    edits = []
    view.edited.connect(edits.append)
    view.read_off.connect(edits.append)
    return edits


def test_one_contour_touches_the_diamond_at_a_corner_and_the_circle_off_the_axes(show):
    view = show(VIEWS["contour"], BOTH, size=(900, 460))
    lasso, ridge = view.picture.panels
    assert (
        lasso.point[1] == 0
        and ridge.point.all()
        and lasso.fit.loss == pytest.approx(ridge.fit.loss, rel=1e-3)
    )
    np.testing.assert_allclose(np.abs(view.panels[0].ball.polylines[0]).sum(axis=1), lasso.point[0])
    np.testing.assert_allclose(np.hypot(*view.panels[1].ball.polylines[0].T), np.hypot(*ridge.point))
    np.testing.assert_array_equal(lasso.contours, ridge.contours)
    left, right, spare = view.plots
    assert (left.x_range, left.y_range) == (right.x_range, right.y_range) and not spare.isVisible()
    assert (
        "Lasso (L1) sets the coefficient of s4 to exactly zero. Ridge (L2) keeps both"
        in view.figure.sentence.text
    )


def test_coefficients_in_different_units_do_not_share_axes(show):
    view = show(VIEWS["contour"], three_models(), size=(1200, 460))
    assert view.plots[0].x_range != view.plots[2].x_range
    assert all(each.frame.holds(each.point) for each in view.picture.panels)


@pytest.mark.parametrize("id", ["contour", "ball", "prior"])
def test_a_click_in_a_panel_makes_its_model_current(show, id):
    view = show(VIEWS[id], BOTH)
    edits = edits_of(view)
    view.panels[1].plot.clicked.emit(np.array([30.0, 30.0]))
    assert edits[0](BOTH).current == 1 and edits[0](opening_scene()) == opening_scene()


def test_dragging_the_second_ball_sets_its_budget_and_the_first_follows(show):
    view = show(VIEWS["contour"], BOTH)
    edits = edits_of(view)
    view.panels[1].edge.moved.emit(0, np.array([0.0, -30.0]))
    lasso, ridge = picture("contour", edits[0](BOTH)).panels
    assert np.hypot(*ridge.point) == pytest.approx(30, rel=1e-3)
    assert lasso.fit.loss == pytest.approx(ridge.fit.loss, rel=1e-3)


@pytest.mark.parametrize("place", [0, 1])
def test_dragging_a_prior_s_shoulder_sets_its_width(show, place):
    view = show(VIEWS["prior"], BOTH)
    edits = edits_of(view)
    view.panels[place].shoulder.moved.emit(0, np.array([5.0, 0.5]))
    shown = picture("prior", edits[0](BOTH))
    assert shown.lineup.current == place and shown.current.shoulder == pytest.approx([5, 0.5], rel=0.01)


def test_the_priors_alone_are_laplace_s_and_gauss_s(show):
    view = show(VIEWS["prior"], with_options(BOTH, "prior", alone=True))
    data = normviz.load("sample:diabetes")
    design = np.column_stack([np.ones(442), data.X[:, [2, 7]]])
    precision = 442 / (np.linalg.lstsq(design, data.y)[1][0] / 439)
    lasso, ridge = (model.alpha for model in Evaluator()(resolve(BOTH)).models)
    laws = laplace(scale=1 / (precision * lasso)), norm(scale=(precision * ridge) ** -0.5)
    for panel, law in zip(view.panels, laws, strict=False):
        x, y = panel.prior.polylines[0].T
        np.testing.assert_allclose(y, law.pdf(x) / law.pdf(0), atol=1e-9)
        assert panel.posterior.is_empty() and law.ppf(0.99) < panel.plot.x_range[1] < 20 * laws[1].std()


def test_each_ball_measures_the_same_point(show):
    view = show(VIEWS["ball"], with_options(BOTH.with_added_model(L0()), "ball", point=(0.3, -0.4)))
    assert [panel.size.labels[0].text for panel in view.panels] == ["‖x‖₁ = 0.7", "‖x‖₂ = 0.5", "‖x‖₀ = 2"]


def test_shrinkage_lays_the_models_over_one_another(show):
    view = show(VIEWS["shrinkage"], BOTH)
    lasso, ridge = (model.alpha for model in Evaluator()(resolve(BOTH)).models)
    (z, soft), (x, scaled) = (curves[0].polylines[0].T for curves in view.curves[:2])
    np.testing.assert_allclose(soft, np.sign(z) * np.maximum(np.abs(z) - lasso, 0), atol=1e-7)
    np.testing.assert_allclose(scaled, x / (1 + ridge))
    assert [text for _, text in view.figure.key.entries][:2] == ["Lasso (L1)", "Ridge (L2)"]


@pytest.mark.parametrize("id", OURS)
@pytest.mark.parametrize("scene", [opening_scene(), BOTH], ids=["one", "two"])
def test_each_view_gives_a_table_and_names_what_it_draws(show, id, scene):
    view = show(VIEWS[id], scene)
    headings, *rows = map(list, view.as_rows(view.picture))
    assert rows and {len(row) for row in rows} == {len(headings)}
    assert np.isfinite([row[-2:] for row in rows]).all()
    assert (headings[0] == "model") == (scene is BOTH and id not in ("min-norm", "descent"))
    for plot in view.figure.placed:
        for layer in plot.layers:
            if layer.isVisible() and not layer.decorative:
                at = next((at for run in layer.pixels() for at in run if np.isfinite(at).all()), None)
                hit = None if at is None else layer.hit(at, 8)
                assert hit is None or hit.name or layer.name or view.figure._name_in_key(layer)


def test_the_contour_s_table_holds_the_solution_and_its_ball():
    _, *rows = VIEWS["contour"].as_rows(picture("contour", BOTH))
    data = normviz.load("sample:diabetes")
    weights = normviz.fit(data.X[:, [2, 7]], data.y, alpha=29).coef * data.X[:, [2, 7]].std(axis=0)
    solution, ball = (
        np.array([row[3:] for row in rows if row[:2] == ["Lasso (L1)", curve]])
        for curve in ("solution", "ball")
    )
    np.testing.assert_allclose(solution, [weights])
    np.testing.assert_allclose(np.abs(ball).sum(axis=1), weights[0])


@pytest.mark.parametrize("id", ["min-norm", "descent", "prior", "shrinkage"])
def test_a_sentence_about_one_model_of_several_names_it(id):
    assert picture(id, three_models()).sentence.startswith("Ridge (L2): ")
    assert "(L1)" not in picture(id, opening_scene()).sentence


@pytest.mark.parametrize("id", ["contour", "ball"])
def test_three_square_panels_take_two_rows_where_one_would_leave_them_thin(show, id):
    def rows(size):
        view = show(VIEWS[id], BOTH.with_added_model(L0()), size=size)
        return len({plot.cell.top() for plot in view.figure.placed})

    assert [rows(size) for size in ((560, 620), (1100, 420), (360, 1000))] == [2, 1, 3]


def test_a_ball_that_fills_its_panel_is_explained(show):
    view = show(VIEWS["contour"], BOTH.with_model(penalty=MCP(), alpha=1.0))
    assert "MCP shrinks neither: its constraint region is the whole plane." in view.figure.sentence.text


def test_contours_that_do_not_apply_offer_no_axes_to_choose(show):
    view = show(VIEWS["contour"], three_models())
    assert view.narrow_button.isVisibleTo(view.controls)
    view.explain("Contours need two features.")
    assert not any(each.isVisibleTo(view.controls) for each in (*view.axis_boxes, view.narrow_button))
