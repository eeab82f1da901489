import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

import normviz
from normviz._data.dataset import Selection
from normviz._data.sources import Pasted
from normviz._engine.losses import Logistic
from normviz._engine.problem import Problem
from normviz._engine.solvers.optimum import wholly_separable
from normviz._model.scene import Scene
from tests.views.showing import picture

ROWS = np.arange(60)
CLOUD = np.random.RandomState(0).randn(60)
MIXED = ROWS % 2 == 0


def has_a_separating_plane(X, y):
    signed = np.column_stack([np.ones(len(y)), X]) * (2.0 * y - 1)[:, None]
    return linprog(np.zeros(signed.shape[1]), -signed, -np.ones(len(y)), bounds=(None, None)).status == 0


def test_whole_separation_agrees_with_a_linear_programme():
    random, verdicts = np.random.RandomState(0), []
    for turn in range(300):
        rows, columns = random.randint(6, 120), random.randint(1, 25)
        # Whole numbers put rows of both classes on the plane itself.
        X = random.randint(-2, 3, (rows, columns)) if turn % 2 else random.randn(rows, columns)
        scores = X @ random.randint(-1, 2, columns) + random.choice([1e-3, 1]) * random.randn(rows)
        if np.ptp(y := 1 * (scores > 0)) and np.ptp(X, axis=0).all():
            verdicts.append(has_a_separating_plane(X, y))
            problem = Problem(X * 10.0 ** random.randint(-4, 5, columns), y, loss=Logistic())
            assert wholly_separable(problem.datafit) == verdicts[-1], turn
    assert min(sum(verdicts), len(verdicts) - sum(verdicts)) > 50


def refusal(X, y, alpha=0, **model):
    with pytest.raises(normviz.NormvizError) as raised:
        normviz.fit(X, y, alpha=alpha, loss="logistic", **model)
    return str(raised.value)


@pytest.mark.parametrize("model", [{}, {"standardize": False}, {"alpha": 1e-4, "penalty": "l0"}])
@pytest.mark.parametrize(
    ("column", "condition"),
    [
        (ROWS < 12, "dose = 1"),
        (ROWS >= 12, "dose = 0"),
        (np.where(ROWS < 12, 3 + ROWS, 2.7), "dose > 2.7"),
        (np.where(ROWS < 12, -1e-5 - ROWS / 7, 0), "dose < 0"),
    ],
)
def test_the_pure_side_of_a_column_is_named(column, condition, model):
    X, y = pd.DataFrame({"x": CLOUD, "dose": column}), np.where((ROWS < 12) | MIXED, "ill", "well")
    said = refusal(X, y, **model)
    assert said.startswith(f"Every training row with {condition} is in the class “ill”.")
    assert "separable in part" in said
    assert condition.replace("dose", "X[:, 1]") in refusal(X.to_numpy(float), y, **model)


@pytest.mark.parametrize("model", [{}, {"alpha": 1e-4, "penalty": "l0"}])
def test_no_column_is_blamed_for_what_several_do(model):
    X, y = np.column_stack([CLOUD, CLOUD + (ROWS < 12)]), (ROWS < 12) | MIXED
    assert refusal(X, y, **model).startswith("The classes are separable in part")


@pytest.mark.parametrize("model", [{}, {"alpha": 1e-4, "penalty": "l0"}])
def test_whole_separation_is_said_though_a_level_is_pure(model):
    said = refusal(np.column_stack([CLOUD, CLOUD > 1]), CLOUD > 0, **model)
    assert said.startswith("The classes are separable") and "in part" not in said


def test_what_is_true_only_without_a_fold_is_said_so():
    y = np.where(ROWS < 12, ROWS > 0, MIXED)
    with pytest.raises(normviz.NormvizError, match=r"folds held out: Every .* = 1 is in the class “True”"):
        normviz.cross_validate(ROWS < 12, y, alphas=[0], loss="logistic")


def sentences(table, **selection):
    scene = Scene.of(Pasted(pd.DataFrame(table).to_csv(index=False)), Selection(**selection))
    return picture("coefficients", scene).sentence, picture("contour", scene).sentence


@pytest.mark.parametrize("pure", ["amber", "green", "red"])
def test_the_views_name_a_pure_level_and_the_baseline_too(pure):
    colour = np.repeat(["amber", "green", "red"], 20)
    table = {"colour": colour, "y": np.where((colour == pure) | MIXED, "yes", "no")}
    for sentence in (*sentences(table), sentences({"x": CLOUD} | table, degree=2)[0]):
        assert f"Every training row with colour={pure} is in the class “yes”, so there is no" in sentence
        assert "separated" not in sentence


def test_levels_without_a_column_of_their_own_are_not_called_the_baseline():
    colour = np.repeat(["amber", "green", "red"], 20)
    table = {"x": CLOUD, "colour": colour, "y": 1 * ((colour != "red") | MIXED)}
    for sentence in sentences(table, keep=("x", "colour=red")):
        assert "with colour≠red is in the class “1”" in sentence


def test_the_views_tell_whole_from_partial_separation():
    for sentence in sentences({"a": CLOUD, "b": ROWS % 7, "y": 1 * (CLOUD > 0)}):
        assert "The classes can be separated, so" in sentence
    for sentence in sentences({"a": CLOUD, "b": CLOUD + (ROWS < 12), "y": 1 * ((ROWS < 12) | MIXED)}):
        assert "The classes can be separated in part, so" in sentence
