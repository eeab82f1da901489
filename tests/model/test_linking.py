"""Models whose αs move together."""

from dataclasses import replace

import numpy as np
import pytest

import normviz
from normviz._engine.losses import make_loss
from normviz._engine.penalties import L0, Lasso, Ridge, make_penalty
from normviz._model.lesson_scenes import scene_of
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import AlphaRule
from tests.views.showing import sample

DIABETES = normviz.load("sample:diabetes")
evaluate = Evaluator()


def resolved(scene):
    return evaluate(resolve(scene))


def squared_errors(scene, X=DIABETES.X):
    fits = (normviz.fit(X, DIABETES.y, penalty=each.penalty.id, alpha=each.alpha) for each in scene.models)
    return [np.mean((fit.predict(X) - DIABETES.y) ** 2) for fit in fits]


def linked(*penalties, alpha=10.0):
    scene = sample("diabetes", alpha=alpha)
    for penalty in penalties:
        scene = scene.with_added_model(penalty)
    return resolved(scene)


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("alpha", [0.0, 0.3, 2.0, 25.0])
def test_whichever_alpha_moves_the_others_keep_its_training_loss(place, alpha):
    scene = linked(Ridge(), make_penalty("elastic-net"))
    moved = resolved(replace(scene, current=place).with_model(alpha=alpha))
    errors = squared_errors(moved)
    assert moved.alpha == alpha and errors == pytest.approx([errors[place]] * 3, rel=1e-3)


def test_the_link_holds_through_a_change_of_columns():
    scene = resolved(linked(Ridge()).with_selection(keep=DIABETES.names[:4]))
    first, second = squared_errors(scene, DIABETES.X[:, :4])
    assert scene.alpha == 10 and first == pytest.approx(second, rel=1e-3)


def test_choosing_a_model_or_another_s_penalty_moves_no_alpha():
    scene = replace(linked(L0()), current=1)
    assert resolved(scene) == scene
    assert resolved(scene.with_penalty(Ridge())).models == linked(Ridge()).models


def test_apart_each_alpha_stays_put():
    scene = linked(Ridge()).with_link(False)
    assert resolved(scene.with_model(alpha=1.0)).models[1] == scene.models[1]
    third = resolved(scene.with_model(alpha=1.0).with_added_model(make_penalty("elastic-net")))
    errors = squared_errors(third)
    assert not third.is_linked and errors[0] == pytest.approx(errors[2], rel=1e-3) and errors[1] > errors[0]


def test_a_validated_alpha_is_each_model_s_own():
    scene = linked(Ridge(), alpha=AlphaRule.MIN)
    assert [model.alpha for model in scene.models] == [
        normviz.cross_validate(DIABETES.X, DIABETES.y, penalty=id).alpha_min for id in ("lasso", "ridge")
    ]


def test_another_loss_follows_from_one_end_of_its_path_to_the_other():
    scene = linked(Lasso())
    scene = replace(scene, models=(scene.model, replace(scene.model, loss=make_loss("huber"))))
    sizes = []
    for alpha in (1e-3, 10.0, 100.0):
        huber = resolved(scene.with_model(alpha=alpha)).models[1]
        sizes.append(
            np.count_nonzero(normviz.fit(DIABETES.X, DIABETES.y, loss="huber", alpha=huber.alpha).coef)
        )
    assert sizes[0] == 10 and 3 <= sizes[1] <= 6 and sizes[2] == 0


@pytest.mark.parametrize("gone", range(3))
@pytest.mark.parametrize("current", range(3))
def test_removing_a_model_keeps_the_choice_and_the_link(gone, current):
    scene = replace(linked(Ridge(), L0()), current=current, leader=1)
    left = scene.without_model(gone)
    assert scene.models[gone] not in left.models and (gone == current or left.model == scene.model)
    assert left.models[left.leader] == (left.model if gone == 1 else scene.models[1])
    assert not left.without_model(0).is_linked


def test_a_lesson_s_step_names_its_further_models():
    step = {"sample": "diabetes", "alpha": 10, "compare": ["ridge", "elastic-net"]}
    assert resolved(scene_of(step)).models == linked(Ridge(), make_penalty("elastic-net")).models
    assert scene_of(step | {"compare": ["lp"], "p": 0.5}).models[1].penalty == make_penalty("lp", p=0.5)
