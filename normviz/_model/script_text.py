"""The text of scripts that repeat a fit with scikit-learn or glmnet."""

import json

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.conventions import glmnet_settings, l1_share
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

_MOST_FOR_CHOLESKY = 3000  # columns

_PYTHON = '''"""{title} at normviz's alpha = {alpha!r}, with scikit-learn."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import {estimator}

table = np.loadtxt(Path(__file__).with_name({data}), delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
X, y = table[:, :-1], table[:, -1]

# The penalty acts on the coefficients of Z. A constant column gets 0.
varies = np.ptp(X, axis=0) > 0
scales = {scales}
Z = (X - X.mean(axis=0)) / scales * varies

alpha = {alpha!r}
model = {estimator}({arguments})
{settings}model.fit(Z, y)

coefficients = model.coef_.ravel() / scales  # in the data's own units
intercept = np.ravel(model.intercept_)[0] - X.mean(axis=0) @ coefficients
print(intercept, coefficients)
'''

# The scripts ask the library what it has, so they do not depend on when a change is released.
_LOGISTIC_STRENGTH = """if "alpha" in model.get_params():  # scikit-learn 1.10 and later
    model.set_params(alpha=len(y) * alpha)
else:
    model.set_params({earlier})
"""
_LOGISTIC_L1 = """if model.get_params().get("penalty") == "l2":  # before 1.8, l1_ratio needs this
    model.set_params(penalty="elasticnet")
"""

_R = """# {title} at normviz's alpha = {alpha!r}, with glmnet.
library(glmnet)

# The data lies beside this script, whether it is sourced or run by Rscript.
sourced <- unlist(lapply(rev(sys.frames()), function(frame) frame$ofile))
run <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
script <- c(sourced, gsub("~+~", " ", run, fixed = TRUE), ".")[1]
table <- read.csv(file.path(dirname(script), {data}), check.names = FALSE, encoding = "UTF-8")
X <- as.matrix(table[-ncol(table)])
y <- table[[ncol(table)]]

# The penalty acts on the coefficients of Z. A constant column gets 0.
varies <- apply(X, 2, function(column) any(column != column[1]))
centred <- sweep(X, 2, colMeans(X))
scales <- {scales}
Z <- sweep(centred, 2, varies / scales, "*")

# {remark}
lambda <- {strength!r}
# glmnet wants two columns or more, and is surest when it is led down to its lambda.
fit_with <- function(...) {{
  glmnet(cbind(Z, 0), y, family = "{family}", alpha = {mix!r}, lambda = unique(lambda * 2^(8:0)),
         standardize = FALSE, ...)
}}
if ("control" %in% names(formals(glmnet))) {{  # glmnet 5 and later
  fit <- fit_with(control = list(thresh = 1e-20, maxit = 1e8))
}} else {{
  fit <- fit_with(thresh = 1e-20, maxit = 1e8)
}}

last <- length(fit$lambda)
coefficients <- fit$beta[seq_len(ncol(X)), last] / scales  # in the data's own units
intercept <- unname(fit$a0[last] - sum(colMeans(X) * coefficients))
print(c(intercept = intercept, coefficients))
"""


def script_text(problem: Problem, penalty: Penalty, alpha: float, data_name: str, *, python: bool) -> str:
    """A script that reads X and y from the CSV file `data_name` beside it."""
    share = l1_share(penalty)
    if share is None:
        message = tr("{tool} has no {penalty} penalty. It can repeat ridge, lasso and elastic-net fits.")
        raise NormvizError(message.format(tool="scikit-learn" if python else "glmnet", penalty=penalty.id))
    words = {
        "title": f"The {penalty.id} fit",
        "alpha": alpha,
        "data": json.dumps(data_name, ensure_ascii=False),
    }
    return (_python if python else _r)(problem, share, alpha, words)


def _python(problem: Problem, share: float, alpha: float, words: dict[str, object]) -> str:
    exact, settings = "tol=1e-12, max_iter=1_000_000", ""
    if problem.loss.binary:
        estimator, (arguments, settings) = "LogisticRegression", _logistic(problem, share, alpha)
    elif alpha == 0:
        estimator, arguments = "LinearRegression", ""
    elif share == 0:
        estimator, arguments = "Ridge", 'alpha=len(y) * alpha, solver="svd"'
    elif share == 1:
        estimator, arguments = "Lasso", f"alpha=alpha, {exact}"
    else:
        estimator, arguments = "ElasticNet", f"alpha=alpha, l1_ratio={share!r}, {exact}"
    scales = "np.where(varies, X.std(axis=0), 1)" if problem.standardize else "1"
    return _PYTHON.format(estimator=estimator, arguments=arguments, settings=settings, scales=scales, **words)


def _logistic(problem: Problem, share: float, alpha: float) -> tuple[str, str]:
    """The arguments that every version takes, and the lines that set the rest."""
    earlier = "C=1 / (len(y) * alpha)" if alpha else "C=1e300"  # np.inf makes scikit-learn 1.8 warn
    settings = _LOGISTIC_STRENGTH.format(earlier=earlier)
    if alpha and share:
        solver = f'l1_ratio={share!r}, solver="saga", random_state=0, tol=1e-10'
        settings += _LOGISTIC_L1
    elif alpha and problem.columns <= _MOST_FOR_CHOLESKY:
        solver = 'solver="newton-cholesky", tol=1e-10'
    else:  # it copes with a singular Hessian, but old versions never reach a finer tolerance
        solver = 'solver="newton-cg", tol=1e-8'
    return f"{solver}, max_iter=1_000_000", settings


def _r(problem: Problem, share: float, alpha: float, words: dict[str, object]) -> str:
    (factor, mix), squared = glmnet_settings(problem, share), problem.loss.quadratic
    remark = "glmnet's lambda is alpha, and its alpha is the share r of L1."
    if squared:
        remark = (
            "glmnet scales y by its deviation s: lambda = alpha * (r + (1 - r) * s), for a share r of L1."
        )
    return _R.format(
        scales="ifelse(varies, sqrt(colMeans(centred^2)), 1)" if problem.standardize else "1",
        family="gaussian" if squared else "binomial",
        remark=remark,
        strength=factor * alpha,
        mix=mix,
        **words,
    )
