import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import normviz
from normviz._engine.losses import Logistic
from normviz._engine.problem import Problem
from normviz._engine.validation import fold_labels
from tests.engine import truth
from tests.engine.designs import KINDS, design

FOLDS = np.arange(60) % 7


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_the_curve_matches_a_scikit_learn_pipeline(loss):
    X, y = design("scaled", 60, 4, loss, seed=3)
    alphas, errors = [0.3, 0.05, 0.01], np.zeros((7, 3))
    for fold, place in np.ndindex(errors.shape):
        held, alpha = fold == FOLDS, alphas[place]
        if loss == "squared":
            model = make_pipeline(StandardScaler(), Lasso(alpha, tol=1e-12)).fit(X[~held], y[~held])
            errors[fold, place] = np.mean((model.predict(X[held]) - y[held]) ** 2)
        else:
            peer = LogisticRegression(C=1 / (alpha * (~held).sum()), tol=1e-12, solver="newton-cholesky")
            model = make_pipeline(StandardScaler(), peer).fit(X[~held], y[~held])
            errors[fold, place] = log_loss(y[held], model.predict_proba(X[held]), labels=[0, 1])
    penalty = "lasso" if loss == "squared" else "ridge"
    curve = normviz.cross_validate(X, y, alphas=alphas, folds=FOLDS, loss=loss, penalty=penalty)
    mean, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(7)
    np.testing.assert_allclose([curve.mean, curve.se], [mean, se], rtol=1e-6)
    assert curve.alpha_min == alphas[mean.argmin()]
    assert curve.alpha_1se == max(np.compress(mean <= (mean + se)[mean.argmin()], alphas))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("kind", sorted(KINDS))
def test_the_curve_is_what_refitting_each_fold_gives(kind, standardize):
    X, y = design(kind, 60, 4, "squared", seed=1)
    X[:, 0] = np.where(FOLDS == 2, X[:, 0], 3.0) if kind == "tied" else X[:, 0]
    for model in (truth.CONVEX[0], truth.CONVEX[2], truth.NON_CONVEX[2]):
        model = model | {"alphas": [0.5, 0.01], "standardize": standardize}
        errors = []
        for held in np.arange(7)[:, None] == FOLDS:
            path = normviz.fit_path(X[~held], y[~held], **model)
            errors.append([np.mean((path.at(a).predict(X[held]) - y[held]) ** 2) for a in path.alphas])
        curve = normviz.cross_validate(X, y, folds=FOLDS, **model)
        np.testing.assert_allclose(curve.mean, np.mean(errors, axis=0), rtol=1e-6, atol=1e-20)


def test_folds_are_seeded_and_stratified():
    problem = Problem(np.arange(50.0), np.arange(50) < 10, loss=Logistic())
    labels = fold_labels(problem, 5, seed=1)
    assert np.bincount(labels[:10]).tolist() == [2] * 5
    assert (labels == fold_labels(problem, 5, seed=1)).all()
    assert (labels != fold_labels(problem, 5, seed=2)).any()


def test_a_class_too_rare_for_the_folds_is_named():
    with pytest.raises(normviz.NormvizError, match="class ill is too rare"):
        normviz.cross_validate(np.arange(20.0), ["ill"] + ["well"] * 19, loss="logistic")


@pytest.mark.parametrize("folds", [1, 61, 2.5, [0, 1], [0] * 60])
def test_impossible_folds_are_refused(folds):
    with pytest.raises(normviz.NormvizError, match="folds"):
        normviz.cross_validate(*design("plain", 60, 2, "squared", 0), folds=folds)


@pytest.mark.parametrize("metric", ["mae", "auc", "error"])
def test_other_metrics_agree_with_scikit_learn(metric):
    random = np.random.RandomState(0)
    X, folds, times = random.randint(0, 3, (120, 3)), np.arange(120) % 4, random.randint(1, 4, 120)
    y, alphas = 1 * (X @ [1, -1, 0] + random.randn(120) > 0), [1, 0.1, 0.03, 0.001]
    score = {
        "mae": metrics.mean_absolute_error,
        "auc": lambda y, chance, **weights: metrics.roc_auc_score(y, chance.round(12), **weights),
        "error": lambda y, chance, **weights: metrics.zero_one_loss(y, chance > 0.5, **weights),
    }[metric]

    def held_out(held, alpha):
        fit = normviz.fit(X[~held], y[~held], alpha=alpha, loss="logistic", sample_weight=times[~held])
        return score(y[held], fit.predict(X[held]), sample_weight=times[held])

    means = np.mean([[held_out(folds == fold, alpha) for alpha in alphas] for fold in range(4)], axis=0)
    model = {"loss": "logistic", "sample_weight": times, "metric": metric}
    found = normviz.cross_validate(X, y, alphas=alphas, folds=folds, **model)
    np.testing.assert_allclose(found.mean, means, rtol=1e-7)
    assert found.alpha_min == alphas[np.argmin((-means if metric == "auc" else means).round(12))]
    assert found.alpha_1se >= found.alpha_min


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"metric": "f1"}, "no metric called 'f1'"),
        ({"metric": "auc"}, "needs the logistic loss"),
        ({"metric": "auc", "loss": "logistic"}, "both classes in every fold"),
    ],
)
def test_a_metric_that_does_not_apply_is_refused(keywords, cause):
    with pytest.raises(normviz.NormvizError, match=cause):
        normviz.cross_validate(np.sin(np.arange(30.0))[:, None], np.arange(30) < 4, **keywords)


def test_under_poisson_loss_the_standard_error_is_that_of_half_the_deviance():
    random = np.random.RandomState(0)
    X, folds = random.randn(100, 3), np.arange(100) % 5
    y = random.poisson(np.exp(3 + 0.3 * X[:, 0]))
    found = normviz.cross_validate(X, y, alphas=[100, 1, 0.01], folds=folds, loss="poisson")
    pairs = [
        (y[held], normviz.fit(X[~held], y[~held], alpha=1, loss="poisson").predict(X[held]))
        for held in folds == np.arange(5)[:, None]
    ]
    assert found.mean[1] == pytest.approx(np.mean([mean - y * np.log(mean) for y, mean in pairs]))
    halves = [metrics.mean_poisson_deviance(*pair) / 2 for pair in pairs]
    assert found.se[1] == pytest.approx(np.std(halves, ddof=1) / 5**0.5) and found.alpha_1se < 100
