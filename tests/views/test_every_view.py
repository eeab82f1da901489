"""Each view draws, or says why not, whatever the data, penalty and α."""

import itertools

import numpy as np
import pytest

from normviz._base.errors import NormvizError
from normviz._data.samples import SAMPLES
from normviz._data.table import Table
from normviz._engine.penalties import L0, ElasticNet, Lasso, LInf, Lp, Ridge
from normviz._model.allowed import OneOf, Several, allowed_for
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.view_options import VIEW_OPTIONS
from normviz._views.catalogue import VIEWS
from normviz._views.contour.layers import layer_names
from normviz._views.descent.picture import RACES
from normviz._views.kit.lines import _thinned
from normviz._views.kit.theme import LIGHT
from normviz._views.view import Inapplicable
from tests.views.showing import TABLE_VIEWS, sample, with_options

PENALTIES = [Lasso(), Ridge(), ElasticNet(), Lp(0.5), Lp(4), LInf(), L0()]
_RAMP = np.arange(12.0)
ODD = {
    "one column": np.column_stack([_RAMP, np.sin(_RAMP)]),
    "constant columns": np.column_stack([0 * _RAMP, 1 + 0 * _RAMP, _RAMP]),
    "constant target": np.column_stack([_RAMP, _RAMP**2, 0 * _RAMP]),
    "copies": np.column_stack([_RAMP, _RAMP, np.cos(_RAMP)]),
    "separable": np.column_stack([_RAMP, np.sin(_RAMP), _RAMP > 5]),
}
SMALL = [name for name in SAMPLES if name not in ("khan", "breast-cancer", "sparse")]
# Every penalty under both losses, and every sample under one penalty or another.
CASES = [
    *itertools.product(["longley", "two-class"], PENALTIES),
    *zip(SMALL, itertools.cycle(PENALTIES[1:])),
    *[("khan", Lasso()), ("breast-cancer", Ridge()), ("sparse", ElasticNet())],
    *zip([*ODD, *ODD], itertools.cycle(PENALTIES)),
]


@pytest.fixture(scope="module")
def views(qapp):
    made = {id: VIEWS[id](LIGHT) for id in TABLE_VIEWS}
    for view in made.values():
        view.figure.resize(560, 440)
        view.figure.show()
    yield made
    for view in made.values():
        view.dispose()


def scene_of(name, penalty):
    values = ODD.get(name)
    source = SAMPLES.get(name) or Table.from_arrays(name, ["a", "b", "y"][-values.shape[1] :], values)
    scene = with_options(Scene.of(source, penalty=penalty), "double-descent", trials=2, held=10)
    scene = with_options(scene, "complexity", methods=("pcr", "lasso"))
    return with_options(scene, "resample", samples=3)


def draws_or_explains(view, scene, evaluate):
    try:
        view.present(evaluate(view.request(Queries(scene))))
    except Inapplicable as reason:
        assert len(str(reason)) > 20
        if reason.edit is not None:
            assert reason.remedy and reason.edit(scene) != scene
    except NormvizError as refusal:
        assert view.id == "validation" and "separable" in str(refusal)
    else:
        view.figure.grab()
        assert view.picture is not None and view.figure.sentence.text and "{" not in view.figure.sentence.text


@pytest.mark.parametrize(("name", "penalty"), CASES, ids=str)
@pytest.mark.sweep(every=3)
def test_every_view(views, name, penalty):
    evaluate = Evaluator()
    scene = evaluate(resolve(scene_of(name, penalty)))
    low, high = evaluate(Queries(scene).path).alpha_range
    for view in views.values():
        for alpha in [scene.alpha] if view.id == "network" else [scene.alpha, low, 1e3 * high]:
            draws_or_explains(view, scene.with_model(alpha=alpha), evaluate)


@pytest.mark.parametrize("penalty", PENALTIES, ids=str)
@pytest.mark.parametrize("name", ["sandbox", "two-class", "diabetes"])
@pytest.mark.sweep(every=4)
def test_every_option(views, name, penalty):
    evaluate = Evaluator()
    scene = evaluate(resolve(sample(name, penalty=penalty)))
    choices = [
        *(("contour", {"layers": pair}) for pair in [(*layer_names(),)[at : at + 2] for at in (0, 2, 4)]),
        ("contour", {"close_up": True}),
        *(
            ("descent", {"race": race, "rate": rate})
            for race, rate in zip(RACES, [3.0] + [0.3] * (len(RACES) - 1), strict=True)
        ),
        *(("path", {"against": against}) for against in ("norm", "freedom", "size")),
        ("ball", {"solid": True}),
        ("min-norm", {"inflation": 0.4}),
    ]
    for (view, options), alpha in itertools.product(choices, [scene.alpha, 0.0]):
        draws_or_explains(views[view], with_options(scene.with_model(alpha=alpha), view, **options), evaluate)


@pytest.mark.parametrize("seed", range(5))
def test_thinning_a_curve_moves_it_by_under_a_tenth_of_a_pixel(seed):
    random, along = np.random.default_rng(seed), np.linspace(0, 1, 400)
    kinked = np.interp(along, np.sort(random.random(6)), random.uniform(0, 500, 6))
    curve = np.column_stack([800 * np.minimum(along, 0.9), kinked + 30 * np.sin(9 * along) * (along > 0.5)])
    thin = _thinned(curve)
    starts, steps = thin[:-1], np.diff(thin, axis=0)
    shares = np.clip(np.vecdot(curve[:, None] - starts, steps) / np.vecdot(steps, steps), 0, 1)
    gaps = np.linalg.norm(starts + shares[..., None] * steps - curve[:, None], axis=-1).min(axis=1)
    assert len(thin) < 200 and gaps.max() < 0.1


def ends_of(allowed):
    if isinstance(allowed, Several):
        return [(end,) * allowed.most for end in ends_of(allowed.each)]
    return allowed.values if isinstance(allowed, OneOf) else (allowed.low, allowed.high)


@pytest.mark.parametrize("id", TABLE_VIEWS)
@pytest.mark.sweep(every=3)
def test_whatever_a_scene_file_may_hold_is_drawn_or_explained(views, id):
    evaluate, kind, view = Evaluator(), VIEW_OPTIONS[id], views[id]
    scene = evaluate(resolve(sample("sandbox", alpha=0.0 if id == "contour" else 0.1, penalty=Ridge())))
    scene = scene.with_options(VIEW_OPTIONS["double-descent"], trials=2, held=10)
    for name in vars(kind()):
        for value in ends_of(allowed_for(kind, name)):
            try:
                view.present(evaluate(view.request(Queries(scene.with_options(kind, **{name: value})))))
            except NormvizError as reason:
                view.explain(str(reason))
            view.figure.grab()
            assert "went wrong" not in view.figure.message.text
