"""The flags of losses, penalties, row weights, offsets and unpenalised columns."""

from pathlib import Path

import numpy as np
import pytest

import normviz
from normviz._engine.losses import LOSSES
from normviz._engine.penalties import PENALTIES

ROWS = 60
_RANDOM = np.random.RandomState(0)
A, B, EXPOSURE = _RANDOM.normal(size=(3, ROWS))
TIMES, KIND = _RANDOM.randint(1, 4, ROWS), np.array(list("pqr"))[np.arange(ROWS) % 3]
COUNT = _RANDOM.poisson(np.exp(1 + A / 2 + EXPOSURE / 2 + (KIND == "r")))
X = np.column_stack([A, B, KIND == "q", KIND == "r"])
FEATURES = "--drop", "times", "--drop", "exposure"


def write(name, rows):
    lines = (",".join(str(each[row]) for each in (A, B, KIND, TIMES, EXPOSURE, COUNT)) for row in rows)
    Path(name).write_text("\n".join(["a,b,kind,times,exposure,count", *lines]))


@pytest.fixture(autouse=True)
def _table(run):
    write("t.csv", range(ROWS))


def coefficients(report):
    return np.array(list(report["coefficients"].values()))


@pytest.mark.parametrize(
    ("flags", "model"),
    [
        ("--penalty mcp", {"penalty": "mcp", "gamma": 3}),
        ("--penalty scad --gamma 2.5", {"penalty": "scad", "gamma": 2.5}),
        ("--penalty adaptive-lasso --loss poisson", {"penalty": "adaptive-lasso", "loss": "poisson"}),
        ("--delta 2", {"loss": "huber", "delta": 2}),
        ("--loss huber", {"loss": "huber", "delta": np.subtract(*np.percentile(COUNT, [75, 25])) / 10}),
        ("--l1-ratio 0.2 --p 1.5", {"penalty": "lp", "p": 1.5}),
    ],
)
def test_a_report_names_the_model_that_it_fitted(run, flags, model):
    report = run.json("fit", "t.csv", *FEATURES, *flags.split(), "--alpha", 0.1)
    assert {name: report[name] for name in model} == pytest.approx(model)
    assert coefficients(report) == pytest.approx(normviz.fit(X, COUNT, alpha=0.1, **model).coef)


@pytest.mark.parametrize("loss", ["squared", "poisson", "huber"])
def test_whole_weights_are_repeated_rows(run, loss):
    write("long.csv", np.repeat(np.arange(ROWS), TIMES))
    weighted = run.json(
        "fit", "t.csv", "--drop", "exposure", "--weights", "Times", "--loss", loss, "--alpha", 0.05
    )
    repeated = run.json("fit", "long.csv", *FEATURES, "--loss", loss, "--alpha", 0.05)
    assert weighted["weights"] == "times" and "weights" not in repeated
    assert weighted["coefficients"] == pytest.approx(repeated["coefficients"], abs=1e-6)


def test_a_poisson_fit_with_an_offset_solves_its_score_equations(run):
    report = run.json(
        "fit", "t.csv", "--drop", "times", "--offset", "exposure", "--loss", "poisson", "--alpha", 0
    )
    residuals = COUNT - np.exp(report["intercept"] + X @ coefficients(report) + EXPOSURE)
    assert report["offset"] == "exposure"
    np.testing.assert_allclose([residuals.sum(), *residuals @ X], 0, atol=1e-5)


def test_unpenalised_columns_are_fitted_by_least_squares_once_the_rest_vanish(run):
    words = "fit", "t.csv", *FEATURES, "--unpenalised", "b", "--unpenalised", "kind", "--alpha", 1e4
    report = run.json(*words)
    least_squares = np.linalg.lstsq(np.column_stack([np.ones(ROWS), X[:, 1:]]), COUNT)[0]
    assert coefficients(report) == pytest.approx([0, *least_squares[1:]])
    assert report["penalty_factors"] == {"b": 0, "kind=q": 0, "kind=r": 0}
    assert any(line.endswith("b: 0, kind=q: 0, kind=r: 0") for line in run.ok(*words).splitlines())


def test_a_category_enters_the_group_lasso_s_path_as_one(run):
    def used(penalty):
        path = run.json("path", "t.csv", *FEATURES, "--penalty", penalty)["coefficients"]
        return {(bool(q), bool(r)) for q, r in zip(path["kind=q"], path["kind=r"], strict=True)}

    assert used("group-lasso") == {(False, False), (True, True)} < used("lasso")


@pytest.mark.parametrize("command", ["fit", "path"])
@pytest.mark.parametrize(
    ("flags", "notice"),
    [
        ("--gamma 4", "--gamma has no effect with the lasso penalty."),
        ("--loss poisson --delta 1", "--delta has no effect with the poisson loss."),
        ("--penalty ridge --p 3", "--p has no effect with the ridge penalty."),
    ],
)
def test_a_parameter_with_no_effect_gives_a_notice(run, command, flags, notice):
    assert notice in run.json(command, "t.csv", *flags.split())["notices"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--penalty mcp --gamma 1", "above 1"),
        ("--penalty scad --gamma 2", "above 2"),
        ("--delta 0", "above 0"),
        ("--delta nan", "delta"),
        ("--unpenalised zzz", "no column “zzz”"),
        ("--weights a", "cannot be negative"),
        ("--offset kind", "column of numbers"),
        ("--offset count --target count", "only one of"),
        ("--target a --loss poisson", f"row {np.argmax(A < 0) + 2}"),
    ],
)
def test_a_bad_model_is_refused(run, flags, cause):
    assert cause in run.refuses("fit", "t.csv", *flags.split())


def test_a_scene_keeps_the_whole_model_and_options_change_it(run):
    flags = (
        "--penalty mcp --gamma 1.5 --delta 2 --weights times --offset exposure --unpenalised b --alpha 0.1"
    )
    before = run.json("fit", "t.csv", *flags.split())
    run.ok("export", "t.csv", *flags.split(), "-o", "s.normviz")
    assert run.json("fit", "s.normviz") == before
    assert run.json("fit", "s.normviz", "--gamma", 5)["gamma"] == 5
    changed = run.json("fit", "s.normviz", "--penalty", "scad")
    assert (changed["gamma"], changed["delta"], changed["weights"]) == (3.7, 2, "times")


def test_the_help_names_every_loss_penalty_and_parameter(run):
    text = run.ok("fit", "--help")
    for kind in (*LOSSES, *PENALTIES):
        assert kind.id in text and all(f"--{name.replace('_', '-')} " in text for name in kind.declared())
