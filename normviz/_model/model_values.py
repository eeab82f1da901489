"""The numbers of a model that a caption or a goal may name.

Talks store these names, so each keeps its meaning for good. docs/named-values.md lists them.
"""

import numpy as np

from normviz._data.dataset import Prepared
from normviz._data.degradation import Observed
from normviz._engine.inverse.restoration import Restored
from normviz._engine.inverse.sweep import relative_error
from normviz._engine.path import Path
from normviz._engine.scores import Scores
from normviz._engine.solution import Solution
from normviz._model.comparison import validation_error
from normviz._model.exercises import Values
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scoring import fit_scores

VALIDATED = "validation_error"


def model_values(queries: Queries, name: str = "") -> Request[Values]:
    """The current model's. The one that takes a fit for each fold is there only if it is the `name`."""
    if queries.scene.is_signal:
        return request(_of_restoration, queries.observed, queries.restoration)
    if name == VALIDATED:
        return request(_validated, validation_error(queries))
    return request(_of_fit, queries.data, queries.path, queries.fit, fit_scores(queries))


def _validated(error: float) -> Values:
    return {VALIDATED: error}


def _of_fit(data: Prepared, path: Path, fit: Solution, scores: dict[str, Scores]) -> Values:
    used = fit.weights != 0
    values: dict[str, float] = {
        "alpha": float(fit.alpha),
        **path.penalty.parameters,
        **path.problem.loss.parameters,
        "rows": len(data.y),
        "features": len(used),
        "selected": int(used.sum()),
        "zeros": int((~used).sum()),
        "loss": float(fit.loss),
        "penalty": float(fit.penalty),
        "objective": float(fit.objective),
        "l1_norm": float(np.abs(fit.weights).sum()),
        "l2_norm": float(np.linalg.norm(fit.weights)),
        "degrees_of_freedom": float(path.degrees_of_freedom(fit)),
    }
    for rows, found in scores.items():
        values |= {f"{rows}_{score}": value for score, value in found.items() if value is not None}
    if data.true_coefficients is not None:
        relevant = data.true_coefficients != 0
        values["relevant"] = int(relevant.sum())
        values["true_positives"] = int((used & relevant).sum())
        values["false_positives"] = int((used & ~relevant).sum())
    return values | {f"coef[{name}]": w for name, w in zip(data.names, fit.weights.tolist(), strict=True)}


def _of_restoration(observed: Observed, found: Restored) -> Values:
    values = {"alpha": found.alpha, "misfit": found.misfit, "penalty": found.penalty, "noise": observed.noise}
    if observed.truth is not None:
        values["error"] = relative_error(found.x, observed.truth)
        values["data_error"] = relative_error(np.nan_to_num(observed.data), observed.truth)
    return {name: float(value) for name, value in values.items()}
