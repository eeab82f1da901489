"""Scores, the metric, ratios and predictions, against scikit-learn and plain arithmetic."""

import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import normviz
from normviz._cli.arguments import document_from, parse
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import opening_scene
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, Slide

_RANDOM, ROWS = np.random.RandomState(3), 150
A, B, SHIFT = _RANDOM.normal(size=ROWS), _RANDOM.normal(50, 10, ROWS), _RANDOM.normal(0, 0.3, ROWS)
SITE = _RANDOM.choice(["east", "north", "west"], ROWS)
_ETA = A + 0.03 * (B - 50) + 0.7 * (SITE == "west") + SHIFT
X = np.column_stack([A, B, SITE == "north", SITE == "west"])
WEIGHTS, FOLDS = _RANDOM.randint(0, 4, ROWS), np.arange(ROWS) % 3
TARGETS = {
    "squared": 9 + _ETA + _RANDOM.normal(size=ROWS),
    "huber": _ETA + _RANDOM.standard_t(3, ROWS),
    "poisson": _RANDOM.poisson(np.exp(_ETA)),
    "logistic": 1 * (_RANDOM.random_sample(ROWS) < expit(_ETA)),
}
ROLES = "--weights", "times", "--offset", "shift", "--folds", "fold"


def write(loss, *more):
    columns = {"times": WEIGHTS, "shift": SHIFT, "fold": FOLDS} if more else {}
    pd.DataFrame({"a": A, "b": B, "site": SITE, **columns, "y": TARGETS[loss]}).to_csv("t.csv", index=False)
    return "t.csv", "--loss", loss, *more


def eta_of(report, X):
    return X @ list(report["coefficients"].values()) + report["intercept"]


def mean_of(loss, eta):
    return {"logistic": expit, "poisson": np.exp}.get(loss, lambda same: same)(eta)


def expected_scores(loss, y, mean, weights):
    if loss == "logistic":
        return {
            "log_loss": metrics.log_loss(y, mean, sample_weight=weights),
            "auc": metrics.roc_auc_score(y, mean, sample_weight=weights),
            "error": metrics.zero_one_loss(y, mean > 0.5, sample_weight=weights),
        }
    return {
        "rmse": metrics.root_mean_squared_error(y, mean, sample_weight=weights),
        "r2": metrics.r2_score(y, mean, sample_weight=weights),
    }


def table_in(text):
    return list(csv.reader(io.StringIO(text)))


@pytest.mark.parametrize("loss", TARGETS)
def test_scores_honour_weights_and_offsets(run, loss):
    words = "fit", *write(loss, *ROLES), "--alpha", "0.02", "--test-share", "0.3"
    report, y = run.json(*words), TARGETS[loss]
    data = Evaluator()(Queries(document_from(parse(words)).shown.scene).data)
    mean = mean_of(loss, eta_of(report, X) + SHIFT)
    assert report["scores"] == {
        name: pytest.approx(expected_scores(loss, y[rows], mean[rows], WEIGHTS[rows]))
        for name, rows in (("training", data.table_rows), ("test", data.table_rows_test))
    }

    by_fold, rows = [], data.table_rows
    for held, rest in ((rows[FOLDS[rows] == fold], rows[FOLDS[rows] != fold]) for fold in range(3)):
        model = {"sample_weight": WEIGHTS[rest], "offset": SHIFT[rest], "delta": report.get("delta")}
        mean = normviz.fit(X[rest], y[rest], alpha=0.02, loss=loss, **model).predict(X[held], SHIFT[held])
        by_fold.append(expected_scores(loss, y[held], mean, WEIGHTS[held]))
    expected = pd.DataFrame(by_fold).mean().to_dict()
    if loss != "logistic":
        squared = np.mean([each["rmse"] ** 2 for each in by_fold])
        variance = np.cov(y[rows], aweights=WEIGHTS[rows], ddof=0)
        expected = {"rmse": squared**0.5, "r2": 1 - squared / variance}
    assert report["validation_scores"] == pytest.approx(expected)
    printed = [line.split()[-len(expected) :] for line in run.ok(*words).splitlines()[-3:]]
    sets = report["scores"]["training"], expected, report["scores"]["test"]
    np.testing.assert_allclose(np.array(printed, float), [list(each.values()) for each in sets], rtol=1e-5)


def test_a_plain_fit_needs_no_folds_and_an_undefined_score_is_null(run):
    Path("few.csv").write_text("x,y\n1,2.5\n2,4.5\n3,5.5\n5,9.1\n")
    report = run.json("fit", "few.csv", "--alpha", 0.1, "--test-share", 0.2)
    assert report["scores"]["test"]["r2"] is None and report["scores"]["test"]["rmse"] > 0
    assert "validation_scores" not in report and "folds" not in run.err
    assert run.json("fit", "few.csv", "--alpha", 0.1, "--metric", "mae")["validation_scores"] is None
    assert "no validation error" in run.err


@pytest.mark.parametrize("metric", ["auc", "error", "mae"])
def test_the_metric_chooses_alpha_and_is_saved(run, metric):
    words, y = (*write("logistic"), "--folds", 4, "--metric", metric), TARGETS["logistic"]
    curve = normviz.cross_validate(X, y, loss="logistic", metric=metric, folds=4)
    report = run.json("fit", *words, "--alpha", "min")
    best = curve.mean.max() if metric == "auc" else curve.mean.min()
    assert (report["alpha"], report["validation_error"]) == pytest.approx((curve.alpha_min, best))
    run.ok("export", *words, "-o", "s.normviz")
    again = run.json("fit", "s.normviz", "--alpha", "1se")
    assert (again["metric"], again["alpha"]) == (metric, pytest.approx(curve.alpha_1se))
    run.ok("export", "s.normviz", "--view", "validation", "-o", "v.csv")
    np.testing.assert_allclose(pd.read_csv("v.csv")["mean"], curve.mean)
    assert "metric" not in run.json("fit", "s.normviz", "--metric", "loss")


def test_compared_models_are_tested_by_the_metric(run):
    words = *write("logistic"), "--compare", "ridge", "--test-share", 0.3, "--metric", "auc", "--folds", 3
    for model in run.json("fit", *words, "--alpha", 0.013)["models"]:
        assert model["test_error"] == pytest.approx(model["scores"]["test"]["auc"])
        assert model["validation_error"] == pytest.approx(model["validation_scores"]["auc"])


def test_a_metric_that_is_asked_for_must_suit_the_loss_but_a_scene_s_gives_way(run):
    assert "two classes" in run.refuses("fit", *write("squared"), "--metric", "auc")
    with pytest.raises(normviz.NormvizError, match="two classes"):
        normviz.plot("t.csv", metric="auc")
    run.ok("export", *write("logistic"), "--metric", "auc", "-o", "s.normviz")
    assert "metric" not in run.json("fit", "s.normviz", "--loss", "squared", "--alpha", "min")
    write_document(
        Document(Slide(Evaluator()(resolve(opening_scene())).with_subject(metric="f1"))), Path("s.normviz")
    )
    assert "“metric”" in run.refuses("fit", "s.normviz")


def test_ratios_are_per_unit_of_the_data_and_only_where_the_loss_has_them(run):
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X, TARGETS["logistic"])
    odds = run.json("fit", *write("logistic"), "--alpha", 0)["odds_ratios"]
    assert list(odds.values()) == pytest.approx(np.exp(peer.coef_[0]))
    run.ok("export", "t.csv", "--alpha", 0, "--view", "coefficients", "-o", "c.csv")
    assert pd.read_csv("c.csv")["odds ratio"].dropna().tolist() == pytest.approx(list(odds.values()))

    words = "fit", *write("poisson"), "--alpha", 1
    report = run.json(*words)
    selected = {name: np.exp(value) for name, value in report["coefficients"].items() if value}
    assert 0 < len(selected) < 4 and report["rate_ratios"] == pytest.approx(selected)
    heading, *rows = run.ok(*words).split("\n\n")[2].splitlines()
    assert heading.endswith("rate ratio") and rows[0].startswith("a ")
    assert {row.split()[0]: float(row.split()[-1]) for row in rows} == pytest.approx(selected)
    assert "ratio" not in run.ok("fit", *write("squared"), "--alpha", 0.3)


@pytest.mark.parametrize("loss", TARGETS)
def test_predictions_use_the_training_encoding_and_the_new_offset(run, loss):
    data, *options = *write(loss, *ROLES), "--alpha", 0.02
    Path("new.csv").write_text("site,shift,b,a\nwest,0.5,40,1\nwest,0,60,-1\n")
    eta = eta_of(run.json("fit", data, *options), np.array([[1, 40, 0, 1], [-1, 60, 0, 1]])) + np.array(
        [0.5, 0]
    )
    heading, *rows = table_in(run.ok("predict", data, "new.csv", *options))
    assert heading == ["prediction"] and np.array(rows, float)[:, 0] == pytest.approx(mean_of(loss, eta))


def test_a_logged_target_is_turned_back_and_a_bad_row_is_named_and_left_empty(run):
    data, *options = *write("squared"), "--log", "y", "--alpha", 0.01
    cells = ["=1+1,1,40,east", "Zoë,1,40,south", "Cy,,40,east", "Di,lots,40,east", "Ed,1e300,40,east"]
    Path("new.csv").write_text("\n".join(["name,a,b,site", *cells]), encoding="utf-8")
    expected = np.exp(eta_of(run.json("fit", data, *options), np.array([1, 40, 0, 0])))
    assert run.ok("predict", data, "new.csv", *options, "-o", "p.csv") == ""
    heading, first, *others = table_in(Path("p.csv").read_text(encoding="utf-8-sig"))
    assert heading == ["name", "prediction"] and (first[0], float(first[1])) == (
        "'=1+1",
        pytest.approx(expected),
    )
    assert others == [[name, ""] for name in ("Zoë", "Cy", "Di", "Ed")]
    for said in ("4 of the 5 rows", "Row 3: “site”", "Row 4: “a”", "Row 5: “a”", "Row 6: Its", "with exp"):
        assert said in run.err


def test_the_manual_s_scores_are_those_that_fit_prints(run):
    page = (Path(__file__).parents[2] / "docs" / "analysis.md").read_text(encoding="utf-8")
    words = page.split("normviz export ")[1].split(" -o ")[0].split()
    assert run.ok("fit", *words).split("\n\n", 2)[-1] in page


def test_predictions_line_up_with_their_table_and_labels_keep_their_spelling(run):
    Path("new.csv").write_text("id,a,b,site\n007,1,40,east\n,,,\n008,,40,east\n009,1,40,east\n")
    _, *rows = table_in(run.ok("predict", write("squared")[0], "new.csv"))
    assert rows == [["007", rows[0][1]], ["", ""], ["008", ""], ["009", rows[0][1]]] and float(rows[0][1])
    assert "Row 4: “a” is missing" in run.err and "--missing fill" in run.err


def test_predictions_never_replace_an_input_and_need_every_column(run):
    write("squared")
    Path("new.csv").write_text(text := "a,site\n1,east\n2,west\n")
    for name in ("t.csv", "new.csv", "./new.csv"):
        assert "is an input" in run.refuses("predict", "t.csv", "new.csv", "-o", name)
    assert "lacks columns that the model needs: “b”" in run.refuses(
        "predict", "t.csv", "new.csv", "-o", "p.csv"
    )
    assert Path("new.csv").read_text() == text and not Path("p.csv").exists()
