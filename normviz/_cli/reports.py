"""What `fit` and `path` print."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.spreadsheet import delimited
from normviz._engine.path import Path
from normviz._engine.solution import Solution


def as_json(report: dict[str, Any]) -> str:
    return json.dumps(report, indent=2) + "\n"


def optimality_notices(fits: Sequence[Solution]) -> list[str]:
    warnings = {
        "local": tr(
            "Optimality is “local”: this is the best found on a non-convex problem, and is not proven."
        ),
        "unconverged": tr("Optimality is “unconverged”: the solver could not certify its answer."),
    }
    return [warning for kind, warning in warnings.items() if any(fit.optimality == kind for fit in fits)]


def _model(data: Prepared, path: Path) -> dict[str, Any]:
    """Weights, an offset and penalty factors are named only where they are in use."""
    penalty, loss = path.penalty, path.problem.loss
    model: dict[str, Any] = {"penalty": penalty.id, **penalty.parameters, "loss": loss.id, **loss.parameters}
    model |= {role: name for name, role in data.roles.items() if role in ("weights", "offset")}
    if data.penalty_factor is not None:
        factors = zip(data.names, data.penalty_factor.tolist(), strict=True)
        model["penalty_factors"] = {name: factor for name, factor in factors if factor != 1}
    return model | {"rows_used": len(data.y)}


def fit_report(data: Prepared, path: Path, fit: Solution) -> dict[str, Any]:
    coefficients, intercept = path.problem.in_data_units(fit.weights, fit.intercept)
    return {
        **_model(data, path),
        "alpha": fit.alpha,
        "objective": fit.objective,
        "optimality": fit.optimality,
        "intercept": intercept,
        "coefficients": dict(zip(data.names, coefficients.tolist(), strict=True)),
    }


def _listed(factors: dict[str, float]) -> str:
    return ", ".join(f"{name}: {factor:.10g}" for name, factor in factors.items())


def fit_text(report: dict[str, Any]) -> str:
    facts = [
        (name.replace("_", " "), _listed(value) if isinstance(value, dict) else value)
        for name, value in report.items()
        if name not in ("intercept", "coefficients")
    ]
    values = [(tr("(intercept)"), report["intercept"]), *report["coefficients"].items()]
    width = min(max(len(name) for name, _ in facts + values), 40)
    return "\n".join(
        "".join(
            f"{name:{width}}  {value:{'.10g' if isinstance(value, float) else ''}}\n" for name, value in rows
        )
        for rows in (facts, values)
    )


def path_report(data: Prepared, path: Path, fits: Sequence[Solution]) -> dict[str, Any]:
    in_units = [path.problem.in_data_units(fit.weights, fit.intercept) for fit in fits]
    by_column = np.array([coefficients for coefficients, _ in in_units]).T.tolist()
    return {
        **_model(data, path),
        "alphas": [fit.alpha for fit in fits],
        "intercepts": [intercept for _, intercept in in_units],
        "coefficients": dict(zip(data.names, by_column, strict=True)),
    }


def path_csv(report: dict[str, Any]) -> str:
    columns = report["alphas"], report["intercepts"], *report["coefficients"].values()
    return delimited([["alpha", "intercept", *report["coefficients"]], *zip(*columns, strict=True)])
