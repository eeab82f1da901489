"""A Python script. scikit-learn has no offsets or penalty factors: they go into the data, where exact."""

from collections.abc import Callable
from typing import NamedTuple

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.script_text.fit import Fit, row_columns

_TOOL = "scikit-learn"
_MOST_FOR_CHOLESKY = 3000  # columns

_SCRIPT = '''"""{title} at normviz's alpha = {alpha!r}, with scikit-learn."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import {estimator}

table = np.loadtxt(Path(__file__).with_name({data}), delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
{columns}
# The penalty acts on the coefficients of Z. A constant column gets 0.
varies = np.ptp(X, axis=0) > 0
means = {means}
scales = {scales}
{factors}Z = (X - means) / scales * varies

alpha = {alpha!r}
{preparation}model = {estimator}({arguments})
{settings}model.fit(Z, {target})

coefficients = model.coef_.ravel() / scales  # in the data's own units
intercept = np.ravel(model.intercept_)[0] - means @ coefficients
print(intercept, coefficients)
'''

# The scripts ask the library what it has, so they do not depend on when a change is released.
_LOGISTIC_STRENGTH = """if "alpha" in model.get_params():  # scikit-learn 1.10 and later
    model.set_params(alpha={rows} * alpha)
else:
    model.set_params({earlier})
"""
_LOGISTIC_L1 = """if model.get_params().get("penalty") == "l2":  # before 1.8, l1_ratio needs this
    model.set_params(penalty="elasticnet")
"""
_SAGA_WEIGHTS = "weights = weights / weights.max()  # saga's step can be too long for a weight above 1\n"
_RATES = """# Counts with an offset are rates weighted by their exposure.
# The loss is a mean under those weights.
exposure = np.exp(offset)
rate_weights = {weights}exposure
alpha *= {rows} / rate_weights.sum()
"""


class _Model(NamedTuple):
    estimator: str
    arguments: str
    target: str  # what `fit` takes after Z
    preparation: str = ""  # lines before the model is made
    settings: str = ""  # and after


def scikit_learn_script(fit: Fit) -> str:
    if (model_for := _MODELS.get(fit.problem.loss.id)) is None:
        raise fit.unknown_loss(_TOOL, list(_MODELS))
    share = fit.l1_share(_TOOL)
    model, names = model_for(fit, share), list(row_columns(fit.problem))
    columns = [f"table = table[table[:, -{len(names)}] > 0]"] if fit.weighted else []
    columns += [f"X = table[:, :-{len(names)}]"]
    columns += [f"{name} = table[:, {place}]" for place, name in enumerate(names, -len(names))]
    means, deviations = "X.mean(axis=0)", "X.std(axis=0)"
    if fit.weighted:
        means = "np.average(X, axis=0, weights=weights)"
        deviations = "np.sqrt(np.average((X - means) ** 2, axis=0, weights=weights))"
    return _SCRIPT.format(
        columns="".join(f"{line}\n" for line in columns),
        means=means,
        scales=f"np.where(varies, {deviations}, 1)" if fit.problem.standardize else "1",
        factors=_factors(fit, share),
        **model._asdict(),
        **fit.words,
    )


def _only_in_glmnet(refusal: str) -> NormvizError:
    return NormvizError(" ".join([refusal, tr("glmnet can, so export an R script instead.")]))


def _factors(fit: Fit, share: float) -> str:
    """f·|w|ᵈ is |v|ᵈ, for the coefficient v of the column divided by the d-th root of f."""
    if not fit.factors:
        return ""
    if not all(fit.factors):
        name = fit.problem.names.column(fit.factors.index(0))
        message = tr("scikit-learn cannot leave a column unpenalised, as “{name}” is.")
        raise _only_in_glmnet(message.format(name=name))
    if 0 < share < 1:
        message = tr("scikit-learn cannot give penalty factors to the {penalty} penalty.")
        raise _only_in_glmnet(message.format(penalty=fit.penalty.id))
    root = "factors" if share else "np.sqrt(factors)"
    rescaling = f"scales = scales * {root}  # a smaller column needs a larger coefficient, which costs more\n"
    return fit.listed_factors("= np.array([", "])") + rescaling


def _rows(fit: Fit) -> str:
    return "weights.sum()" if fit.weighted else "len(y)"


def _weighted(fit: Fit, target: str) -> str:
    return f"{target}, sample_weight=weights" if fit.weighted else target


def _least_squares(fit: Fit, share: float) -> _Model:
    exact = "tol=1e-12, max_iter=1_000_000"
    target = _weighted(fit, "y" if fit.problem.offset is None else "y - offset")
    if fit.alpha == 0:
        return _Model("LinearRegression", "", target)
    if share == 0:
        return _Model("Ridge", f'alpha={_rows(fit)} * alpha, solver="svd"', target)
    if share == 1:
        return _Model("Lasso", f"alpha=alpha, {exact}", target)
    return _Model("ElasticNet", f"alpha=alpha, l1_ratio={share!r}, {exact}", target)


def _logistic(fit: Fit, share: float) -> _Model:
    """With the arguments that every version takes, and lines that set the rest."""
    if fit.problem.offset is not None:
        raise _only_in_glmnet(tr("scikit-learn cannot add an offset under the logistic loss."))
    rows, alpha, preparation = _rows(fit), fit.alpha, ""
    earlier = f"C=1 / ({rows} * alpha)" if alpha else "C=1e300"  # np.inf makes scikit-learn 1.8 warn
    settings = _LOGISTIC_STRENGTH.format(rows=rows, earlier=earlier)
    if alpha and share:
        solver = f'l1_ratio={share!r}, solver="saga", random_state=0, tol=1e-10'
        preparation, settings = _SAGA_WEIGHTS if fit.weighted else "", settings + _LOGISTIC_L1
    elif alpha and fit.problem.columns <= _MOST_FOR_CHOLESKY:
        solver = 'solver="newton-cholesky", tol=1e-10'
    else:  # it copes with a singular Hessian, but old versions never reach a finer tolerance
        solver = 'solver="newton-cg", tol=1e-8'
    arguments = f"{solver}, max_iter=1_000_000"
    return _Model("LogisticRegression", arguments, _weighted(fit, "y"), preparation, settings)


def _poisson(fit: Fit, share: float) -> _Model:
    if fit.alpha and share:
        message = tr("scikit-learn cannot join the poisson loss to the {penalty} penalty, only to ridge.")
        raise _only_in_glmnet(message.format(penalty=fit.penalty.id))
    # With no penalty the Hessian may be singular, at which Newton's solver warns.
    solver = "newton-cholesky" if fit.alpha and fit.problem.columns <= _MOST_FOR_CHOLESKY else "lbfgs"
    arguments = f'alpha=alpha, solver="{solver}", tol=1e-10, max_iter=1_000_000'
    if fit.problem.offset is None:
        return _Model("PoissonRegressor", arguments, _weighted(fit, "y"))
    rates = _RATES.format(weights="weights * " if fit.weighted else "", rows=_rows(fit))
    return _Model("PoissonRegressor", arguments, "y / exposure, sample_weight=rate_weights", rates)


# By the loss's id. Not Huber's: HuberRegressor also fits a scale, and SGDRegressor only nears the minimum.
_MODELS: dict[str, Callable[[Fit, float], _Model]] = {
    "squared": _least_squares,
    "logistic": _logistic,
    "poisson": _poisson,
}
