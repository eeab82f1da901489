"""Every registered loss with every registered penalty: the oracle, every view, and save and reopen."""

import numpy as np
import pytest

import normviz
from normviz._data.dataset import Selection
from normviz._data.sources import source_for
from normviz._engine.losses import make_loss
from normviz._engine.penalties import make_penalty
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, Slide
from tests.engine.designs import design
from tests.engine.oracle import Oracle
from tests.engine.test_every_model import EVERY, check
from tests.views.showing import with_options
from tests.views.test_every_view import draws_or_explains, views  # noqa: F401

ROWS = 45


@EVERY
@pytest.mark.sweep(every=3)
def test_every_model(views, loss, penalty, tmp_path):  # noqa: F811
    random, kind = np.random.RandomState(1), np.arange(ROWS) % 3
    x, y = design("plain", ROWS, 1, loss, seed=5)
    times, shift = random.randint(1, 3, ROWS), random.rand(ROWS) / 4
    cells = zip(x[:, 0], np.array(list("pqr"))[kind], times, shift, y, strict=True)
    (file := tmp_path / "t.csv").write_text(
        "x,kind,times,shift,y\n" + "\n".join(",".join(map(str, row)) for row in cells)
    )
    selection = Selection(weights="times", offset="shift", factors=(("x", 0.5),))
    model = {"loss": make_loss(loss), "penalty": make_penalty(penalty, p=0.5)}
    evaluate = Evaluator()
    scene = evaluate(
        resolve(with_options(Scene.of(source_for(file), selection, **model), "resample", samples=2))
    )
    shown = evaluate(Queries(scene).fit)

    X = np.column_stack([x, kind == 1, kind == 2])
    keywords = {
        "loss": loss,
        "penalty": penalty,
        "p": 0.5,
        "groups": [0, 1, 1],
        "penalty_factor": [0.5, 1, 1],
    }
    keywords |= {"sample_weight": times, "offset": shift}
    fit, oracle = normviz.fit(X, y, alpha=scene.alpha, **keywords), Oracle(X, y, **keywords)
    check(fit, oracle)
    np.testing.assert_allclose(shown.weights, fit.coef * oracle.scales, atol=1e-6)

    quick = with_options(scene.with_subject(folds=3), "double-descent", trials=1, held=10)
    for view in views.values():
        draws_or_explains(view, quick, evaluate)

    write_document(Document(Slide(scene, (("path",),))), tmp_path / "s.normviz")
    again = read_document(tmp_path / "s.normviz").shown.scene
    assert (again.models, again.subject.selection) == (scene.models, selection)
    np.testing.assert_array_equal(Evaluator()(Queries(again).fit).weights, shown.weights)
