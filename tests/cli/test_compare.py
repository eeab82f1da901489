"""`--compare`, and scenes of several models."""

import numpy as np
import pytest

import normviz
from normviz._engine.penalties import Ridge
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.task import run_task
from normviz._views.export.tasks import _frames
from tests.views.showing import sample

DATA = Evaluator()(Queries(sample("diabetes").with_selection(test_share=0.25)).data)
BOTH = "sample:diabetes", "--test-share", 0.25, "--compare", "ridge"


def error(model, X, y):
    return np.mean((X @ list(model["coefficients"].values()) + model["intercept"] - y) ** 2)


def test_the_models_have_one_training_loss_and_their_own_errors(run):
    report = run.json("fit", *BOTH, "--alpha", 4)
    lasso, ridge = report["models"]
    assert (report["penalty"], report["alpha"], report["coefficients"]) == ("lasso", 4, lasso["coefficients"])
    assert error(ridge, DATA.X, DATA.y) == pytest.approx(error(lasso, DATA.X, DATA.y), rel=1e-3)
    for model in (lasso, ridge):
        curve = normviz.cross_validate(DATA.X, DATA.y, penalty=model["penalty"], alphas=[model["alpha"]])
        assert model["validation_error"] == pytest.approx(curve.mean[0])
        assert model["test_error"] == pytest.approx(error(model, DATA.X_test, DATA.y_test))
        assert model["size"] == np.count_nonzero(list(model["coefficients"].values()))
    lines = run.ok("fit", *BOTH, "--alpha", 4).splitlines()
    printed = [float(word) for word in lines[2].split()[2:6]]
    assert printed == pytest.approx(
        [ridge[key] for key in ("alpha", "size", "validation_error", "test_error")]
    )
    assert lines[-1].split()[0] == "s6" and float(lines[-1].split()[2]) == pytest.approx(
        ridge["coefficients"]["s6"]
    )


@pytest.mark.parametrize("rule", ["min", "1se"])
def test_a_rule_gives_each_its_own_alpha_from_a_table_or_a_scene(run, rule):
    run.ok("export", *BOTH, "-o", "s.normviz")
    curves = (normviz.cross_validate(DATA.X, DATA.y, penalty=id) for id in ("lasso", "ridge"))
    expected = [getattr(curve, f"alpha_{rule}") for curve in curves]
    for source in (BOTH, ["s.normviz"]):
        assert [model["alpha"] for model in run.json("fit", *source, "--alpha", rule)["models"]] == expected


def test_a_scene_s_link_follows_a_new_alpha_and_compare_replaces_its_other_models(run):
    run.ok("export", *BOTH, "--alpha", 20, "-o", "s.normviz")
    assert run.json("fit", "s.normviz", "--alpha", 4) == run.json("fit", *BOTH, "--alpha", 4)
    models = run.json("fit", "s.normviz", "--compare", "elastic-net", "--l1-ratio", 0.9)["models"]
    assert [(model["penalty"], model.get("l1_ratio")) for model in models] == [
        ("lasso", None),
        ("elastic-net", 0.9),
    ]
    assert "no effect" not in run.err


def test_a_film_s_frames_keep_the_link():
    evaluate = Evaluator()
    scene = evaluate(resolve(sample("diabetes").with_added_model(Ridge())))
    frames = run_task(_frames(scene, ["path"], "alpha", 5), evaluate)
    following = [evaluate(resolve(frame)).models[1].alpha for frame in frames]
    assert (np.diff(following) > 0).all()


def test_an_output_of_one_model_says_so(run):
    for words in (["path", *BOTH], ["export", *BOTH, "-o", "fit.py"]):
        run.ok(*words)
        assert "Of the 2 models, only Lasso (L1) was used." in run.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--compare l0 --compare linf", "1 to 3 models, not 4"),
        ("--compare l3", "l3"),
        ("--compare lp", "needs a value for p"),
    ],
)
def test_a_bad_comparison_is_refused(run, flags, cause):
    assert cause in run.refuses("fit", *BOTH, *flags.split())
