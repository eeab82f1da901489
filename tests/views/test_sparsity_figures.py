"""The options that leave one point to a figure of paths, coefficients or shrinkage."""

from itertools import combinations

import numpy as np
from pytest import approx

import normviz
from normviz._engine.penalties import make_penalty
from normviz._model.figure_options import AxesOptions
from normviz._views.catalogue import VIEWS
from tests.views.showing import sample, with_options


def test_the_staircase_marks_the_sizes_that_no_alpha_gives(show):
    scene = sample("diabetes", penalty=make_penalty("l0"), alpha=30.0)
    view, data = show(VIEWS["path"], with_options(scene, "path", count=True)), normviz.load("sample:diabetes")
    X, y = data.X - data.X.mean(axis=0), data.y - data.y.mean()
    losses = [y @ y] + [
        min(np.linalg.lstsq(X[:, kept], y)[1][0] for kept in combinations(range(10), size))
        for size in range(1, 11)
    ]
    for (start, size), (end, _) in view.picture.curves.treads:
        assert size == np.argmin(np.array(losses) / (2 * len(y)) + 10 ** ((start + end) / 2) * np.arange(11))
    assert [label.y for label in view.staircase.labels.labels] == [4]


def test_the_names_of_the_selected_stand_clear_of_the_paths(show):
    panel = show(VIEWS["path"], sample("khan", alpha=0.04)).panels[0]
    end = panel.plot.to_pixels((panel.model.curves.axis.x.max(), 0))[0]
    places = [place for _, place in panel.cursor_names.placed()]
    assert len(places) == np.count_nonzero(panel.model.fit.weights) > 0
    assert all(end < place.left() and place.right() <= panel.plot.area.right() for place in places)


def test_l0_is_zero_at_zero_and_alpha_beside_it(show):
    scene = sample("diabetes", penalty=make_penalty("l0"), alpha=30.0)
    view = show(VIEWS["shrinkage"], with_options(scene, "shrinkage", curve="penalty"))
    assert view.figure.placed == [view.plots[1]]
    assert view.at_zero.points.tolist() == [[0, 0]] and view.beside_zero.points[0] == approx([0, 30])


def test_plain_stems_have_no_names_and_may_leave_out_the_unpenalised_fit(show):
    scene = with_options(sample("sparse", alpha=0.7), "coefficients", stems=True, unpenalised=False)
    view = show(VIEWS["coefficients"], scene)
    assert view.stems.names.is_empty() and view.stems.unpenalised_dots.is_empty()
    assert [text for _, text in view.figure.key.entries][:2] == ["relevant feature", "irrelevant feature"]


def test_the_relevant_paths_may_share_a_colour_in_place_of_names(show):
    view = show(VIEWS["path"], with_options(sample("sparse", alpha=0.7), "path", relevance=True))
    assert view.figure.key.entries[0][1] == "relevant features"
    assert view.panels[0].cursor_names.is_empty() and view.panels[0].end_names.is_empty()


def test_the_lassos_bars_may_go_by_category_and_without_the_truth(show):
    scene = with_options(sample("categories", alpha=0.2), "coefficients", colours="categories", truth=False)
    view = show(VIEWS["coefficients"], scene)
    assert [bracket.levels for bracket in view.chart.margins.brackets] == [("B", "C")] * 5
    assert view.chart.found.is_empty() and "Relevant" not in view.picture.sentence


def test_the_bends_are_named_at_the_foot_of_a_cropped_plot(show):
    scene = sample("diabetes", penalty=make_penalty("mcp"), alpha=10.0)
    view = show(VIEWS["shrinkage"], with_options(scene, "shrinkage", curve="output"))
    view.figure.options = AxesOptions(ylim=(-5.0, 40.0))
    view.present(view.picture)
    assert {label.text for label, _ in view.bend_names[0].placed()} == {"α", "−α", "γα", "−γα"}
