"""Scripts and conventions for every loss and penalty, with row weights, offsets and penalty factors."""

import runpy
import subprocess

import numpy as np
import pytest
from sklearn import linear_model

from normviz import NormvizError
from normviz._engine.conventions import conventions
from normviz._engine.losses import LOSSES, make_loss
from normviz._engine.path import Path
from normviz._engine.penalties import PENALTIES, make_penalty
from normviz._engine.problem import Problem
from normviz._model.script_text.fit import Fit, row_columns
from normviz._model.script_text.glmnet import glmnet_script
from normviz._model.script_text.scikit_learn import scikit_learn_script
from tests.cli.test_scripts import HAS_GLMNET

RANDOM = np.random.RandomState(0)
BASE = RANDOM.standard_normal((90, 4))
WEIGHTS = RANDOM.choice([0, 0.5, 1, 7], 90)
# The last column is constant on the rows that have some weight.
X = np.column_stack([BASE * [1, 3, 0.5, 1] + [0, 5, 0, -2], np.where(WEIGHTS > 0, 2, BASE[:, 0] ** 2)])
OFFSET = RANDOM.uniform(-1, 2, 90)
ETA = BASE @ [1, -0.6, 0.3, 0] + OFFSET
TARGETS = {
    "squared": 3 * ETA + RANDOM.standard_normal(90),
    "logistic": 1.0 * (ETA + RANDOM.logistic(size=90) > 0),
    "poisson": 1.0 * RANDOM.poisson(np.exp(ETA)),
}
FACTORS = [0.5, 3, 1, 2, 1]
OPTIONS = {
    "plain": {},
    "weights": {"sample_weight": WEIGHTS},
    "offset": {"offset": OFFSET},
    "factors": {"penalty_factor": FACTORS},
    "free": {"penalty_factor": [1, 3, 0, 2, 1]},
    "all": {"sample_weight": WEIGHTS, "offset": OFFSET, "penalty_factor": FACTORS},
    "unscaled": {"sample_weight": WEIGHTS, "penalty_factor": FACTORS, "standardize": False},
}
SHARED = ["ridge", "lasso", "elastic-net", "adaptive-lasso"]
CASES = [(loss, penalty, option, 0.04) for loss in TARGETS for penalty in SHARED for option in OPTIONS]
CASES += [(loss, "lasso", option, 0.0) for loss in TARGETS for option in ("offset", "free", "unscaled")]


def posed(loss, penalty, option, alpha, **more):
    """What a script is made from, and our intercept and coefficients."""
    y = TARGETS.get(loss, TARGETS["squared"])
    problem = Problem(X, y, loss=make_loss(loss), **OPTIONS[option], **more)
    path = Path(problem, make_penalty(penalty, **({"p": 1.5} if penalty == "lp" else {})))
    solution = path.at(alpha)
    coef, intercept = problem.in_data_units(solution.weights, solution.intercept)
    return Fit(problem, path.penalty, alpha, "data.csv"), np.append(intercept, coef)


def written(folder, fit, text):
    folder.mkdir(exist_ok=True)
    table = np.column_stack([X, *row_columns(fit.problem).values()])
    np.savetxt(folder / "data.csv", table, delimiter=",", header=",".join("c" * table.shape[1]), comments="")
    (folder / "script").write_text(text, encoding="utf-8")
    return folder / "script"


def in_r(folder, lines):
    (folder / "all.R").write_text("\n".join(["options(warn = 2)", *lines]), encoding="utf-8")
    done = subprocess.run(["Rscript", "all.R"], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def beyond_scikit_learn(loss, penalty, option, alpha):
    """The words that the refusal must have, if there is to be one."""
    if loss == "logistic" and "offset" in OPTIONS[option]:
        return "offset"
    if alpha and loss == "poisson" and penalty != "ridge":
        return f"poisson loss to the {penalty} penalty"
    if alpha and option == "free":
        return r"unpenalised, as “X\[:, 2\]”"
    if penalty == "elastic-net" and "penalty_factor" in OPTIONS[option]:
        return "penalty factors to the elastic-net"
    return None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", CASES, ids=str)
def test_scikit_learn(tmp_path, case):
    fit, ours = posed(*case)
    if cause := beyond_scikit_learn(*case):
        with pytest.raises(NormvizError, match=f"scikit-learn.*{cause}.*glmnet can"):
            scikit_learn_script(fit)
    else:
        theirs = runpy.run_path(str(written(tmp_path, fit, scikit_learn_script(fit))))
        np.testing.assert_allclose([theirs["intercept"], *theirs["coefficients"]], ours, rtol=1e-4, atol=1e-9)


@pytest.mark.skipif(not HAS_GLMNET, reason="needs R and glmnet")
def test_glmnet(tmp_path):
    ours, lines = [], []
    for place, case in enumerate(CASES):
        fit, expected = posed(*case)
        ours.append(expected)
        written(tmp_path / str(place), fit, glmnet_script(fit))
        lines.append(f"source('{place}/script', local = made <- new.env())")
        lines.append(f"write(format(c(made$intercept, made$coefficients), digits = 15), '{place}/out')")
    in_r(tmp_path, lines)
    for place, case in enumerate(CASES):
        theirs = np.loadtxt(tmp_path / str(place) / "out")
        np.testing.assert_allclose(theirs, ours[place], rtol=1e-4, atol=1e-9, err_msg=str(case))


@pytest.mark.parametrize(
    ("script", "tool"), [(glmnet_script, "glmnet"), (scikit_learn_script, "scikit-learn")]
)
def test_every_other_loss_and_penalty_is_refused_by_name_and_has_no_convention(script, tool):
    others = [(kind.id, "ridge", f"{kind.id} loss") for kind in LOSSES if kind.id not in TARGETS]
    others += [("squared", kind.id, f"{kind.id} penalty") for kind in PENALTIES if kind.id not in SHARED]
    for loss, penalty, cause in others:
        fit, _ = posed(loss, penalty, "plain", 0.04, groups=[0, 0, 1, 2, 3])
        with pytest.raises(NormvizError, match=f"{tool}.*{cause}"):
            script(fit)
        assert conventions(fit.problem, fit.penalty) == []


def test_a_group_lasso_of_single_columns_is_the_lasso():
    lasso, grouped = (posed("squared", penalty, "plain", 0.04)[0] for penalty in ("lasso", "group-lasso"))
    assert glmnet_script(grouped) == glmnet_script(lasso).replace("The lasso", "The group-lasso")


def lines_of(tool):
    for loss, penalty, option, alpha in CASES:
        fit, _ = posed(loss, penalty, option, alpha)
        for line in conventions(fit.problem, make_penalty(penalty)) if alpha else []:
            if line.tool.startswith(tool) and "1.10+" not in line.tool:
                yield fit, line, Path(fit.problem, fit.penalty).at(alpha).weights


@pytest.mark.filterwarnings("ignore::FutureWarning")  # C, from scikit-learn 1.10
def test_the_window_s_lines_give_our_fit_in_scikit_learn():
    lines = list(lines_of("scikit-learn"))
    assert len(lines) == 14
    for fit, line, ours in lines:
        model = getattr(linear_model, line.tool.split()[-1])(tol=1e-12, max_iter=100_000)
        model.set_params(**{line.parameter: line.from_alpha(fit.alpha)})
        if "l1_ratio" in model.get_params():
            model.set_params(l1_ratio=fit.penalty.l1_share)
        if fit.problem.loss.binary:
            model.set_params(solver="saga", random_state=0)
        model.fit(fit.problem.Z, fit.problem.y, sample_weight=fit.problem.sample_weight)
        np.testing.assert_allclose(model.coef_.ravel(), ours, rtol=1e-4, atol=1e-7, err_msg=str(line))


@pytest.mark.skipif(not HAS_GLMNET, reason="needs R and glmnet")
def test_the_window_s_lines_give_our_fit_in_glmnet(tmp_path):
    def vector(values):
        return f"c({', '.join(map(repr, np.ravel(values).tolist()))})"

    found, calls = list(lines_of("glmnet")), []
    assert len(found) == 63
    for fit, line, _ in found:
        problem, (mix, *names) = fit.problem, line.note.split(", ")
        given = {"weights": problem.sample_weight, "offset": problem.offset, "penalty.factor": fit.factors}
        family = {"squared": "gaussian", "logistic": "binomial"}.get(problem.loss.id, "poisson")
        arguments = [
            f"matrix({vector(problem.Z.T)}, 90), {vector(problem.y)}, family = '{family}', {mix}",
            f"lambda = {line.from_alpha(fit.alpha)!r}, standardize = FALSE",
            *(f"{name} = {vector(given[name])}" for name in names),
        ]
        calls.append(
            f"write(format(exactly({', '.join(arguments)})[, 1], digits = 15), 'out', append = TRUE)"
        )
    exactly = (
        "exactly <- function(...) { if ('control' %in% names(formals(glmnet::glmnet)))"
        " glmnet::glmnet(..., control = list(thresh = 1e-20))$beta"
        " else glmnet::glmnet(..., thresh = 1e-20)$beta }"
    )
    in_r(tmp_path, [exactly, *calls])
    theirs = np.loadtxt(tmp_path / "out").reshape(len(found), -1)
    np.testing.assert_allclose(theirs, [ours for *_, ours in found], rtol=1e-4, atol=1e-7)
