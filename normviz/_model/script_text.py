"""The text of scripts that repeat a fit with scikit-learn or glmnet."""

import json

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.conventions import glmnet_settings, l1_share
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

_PYTHON = '''"""{title} at normviz's alpha = {alpha!r}, with scikit-learn 1.8 or later."""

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
model = {estimator}({arguments}).fit(Z, y)

coefficients = model.coef_.ravel() / scales  # in the data's own units
intercept = np.ravel(model.intercept_)[0] - X.mean(axis=0) @ coefficients
print(intercept, coefficients)
'''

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
fit <- glmnet(cbind(Z, 0), y, family = "{family}", alpha = {mix!r}, lambda = unique(lambda * 2^(8:0)),
              standardize = FALSE, thresh = 1e-20, maxit = 1e8)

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
    exact = "tol=1e-12, max_iter=1_000_000"
    if problem.loss == "logistic":
        estimator, strength = "LogisticRegression", "C=1 / (len(y) * alpha)" if alpha else "C=np.inf"
        solver = (
            f'l1_ratio={share!r}, solver="saga", random_state=0' if share and alpha else 'solver="newton-cg"'
        )
        arguments = f"{strength}, {solver}, tol=1e-10, max_iter=1_000_000"
    elif alpha == 0:
        estimator, arguments = "LinearRegression", ""
    elif share == 0:
        estimator, arguments = "Ridge", 'alpha=len(y) * alpha, solver="svd"'
    elif share == 1:
        estimator, arguments = "Lasso", f"alpha=alpha, {exact}"
    else:
        estimator, arguments = "ElasticNet", f"alpha=alpha, l1_ratio={share!r}, {exact}"
    scales = "np.where(varies, X.std(axis=0), 1)" if problem.standardize else "1"
    return _PYTHON.format(estimator=estimator, arguments=arguments, scales=scales, **words)


def _r(problem: Problem, share: float, alpha: float, words: dict[str, object]) -> str:
    (factor, mix), squared = glmnet_settings(problem, share), problem.loss == "squared"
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
