"""Scripts that repeat a fit with scikit-learn or glmnet."""

import json
from pathlib import Path

import numpy as np

from normviz._base.errors import NormvizError
from normviz._base.files import replacing, write_atomically
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.spreadsheet import delimited
from normviz._engine.batches import batches
from normviz._engine.conventions import glmnet_settings, l1_share
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._model.ask import Ask
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene

SUFFIXES = (".py", ".r")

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


def saving_script(scene: Scene, file: Path) -> Request[list[str]]:
    ask = Ask(scene)
    return request(
        _write, object(), ask.data, ask.problem, scene.penalty, scene.alpha, file, priority=Priority.SETUP
    )


def _write(
    _: object, data: Prepared, problem: Problem, penalty: Penalty, alpha: float, file: Path
) -> list[str]:
    is_python, share = file.suffix.lower() == ".py", l1_share(penalty)
    if share is None:
        message = tr("{tool} has no {penalty} penalty. It can repeat ridge, lasso and elastic-net fits.")
        raise NormvizError(message.format(tool="scikit-learn" if is_python else "glmnet", penalty=penalty.id))
    beside = file.with_name(f"{file.stem}-data.csv")
    words = {
        "title": f"The {penalty.id} fit",
        "alpha": alpha,
        "data": json.dumps(beside.name, ensure_ascii=False),
    }
    script = _python(problem, share, alpha, words) if is_python else _r(problem, share, alpha, words)
    with replacing(beside) as stream:
        stream.write(delimited([[" ".join(name.split()) for name in (*data.names, data.target)]]).encode())
        for rows in batches(problem.rows, 100 * problem.columns):
            stream.write(delimited(np.column_stack([data.X[rows], problem.y[rows]]).tolist()).encode())
    write_atomically(file, script.encode())
    return [tr("The script reads its data from “{name}”.").format(name=beside.name)]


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
