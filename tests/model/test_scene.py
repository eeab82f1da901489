"""Several models of one table, and several instances of one view."""

from dataclasses import replace

import numpy as np
import pytest

import normviz
from normviz._data.samples import SAMPLES
from normviz._engine.losses import make_loss
from normviz._engine.penalties import Ridge
from normviz._model.columns import with_target
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import AlphaRule, Model, SameLoss, made_from
from normviz._model.view_options import PathOptions
from tests.views.showing import sample, three_models

DIABETES = normviz.load("sample:diabetes")


def test_resolving_chooses_each_model_s_alpha_by_its_own_rule():
    evaluate = Evaluator()
    lasso = evaluate(resolve(sample("diabetes", alpha=10.0)))
    models = (
        Model(alpha=AlphaRule.ONE_SE),
        Model(penalty=Ridge(), alpha=SameLoss(lasso)),
        Model(penalty=Ridge(), alpha=AlphaRule.MIN),
    )
    scene = evaluate(resolve(replace(lasso, models=models)))
    first, second, third = (evaluate(queries.fit) for queries in Queries(scene).of_every_model)
    assert first.alpha == normviz.cross_validate(DIABETES.X, DIABETES.y).alpha_1se
    assert second.loss == pytest.approx(evaluate(Queries(lasso).fit).loss, rel=1e-4) and second.weights.all()
    assert third.alpha == normviz.cross_validate(DIABETES.X, DIABETES.y, penalty="ridge").alpha_min
    assert [model.alpha for model in scene.models] == [first.alpha, second.alpha, third.alpha]


def test_a_scene_is_refused_for_a_model_that_is_not_the_current_one():
    scene = replace(sample("breast-cancer"), models=(Model(alpha=0.1), Model(alpha=0.0)))
    with pytest.raises(normviz.NormvizError, match="separable"):
        Evaluator()(resolve(scene))


def test_the_models_share_their_folds():
    evaluate = Evaluator()
    scene = replace(sample("two-class"), models=(Model(), Model(loss=make_loss("squared"))))
    first, second = (evaluate(queries.fold_labels) for queries in Queries(scene).of_every_model)
    np.testing.assert_array_equal(first, second)


@pytest.mark.parametrize(
    "edit", [lambda scene: scene.with_data(SAMPLES["longley"]), lambda scene: with_target(scene, "bmi")]
)
def test_other_data_keep_every_penalty_and_no_alpha(edit):
    before = three_models()
    assert edit(before).models == tuple(replace(model, alpha=AlphaRule.DEFAULT) for model in before.models)


def test_an_edit_from_one_instance_leaves_the_others_alone():
    scene = three_models().with_options(PathOptions, against="size")
    scene = made_from("path#2", lambda scene: scene.with_options(PathOptions, data_units=True))(scene)
    assert [scene.seen_from(each).options_of(PathOptions) for each in ("path", "path#2", "path#3")] == [
        PathOptions("size"),
        PathOptions("norm", data_units=True),
        PathOptions(),
    ]
