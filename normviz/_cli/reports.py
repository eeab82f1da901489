"""What `fit` and `path` print."""

import json
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.selection import ROW_ROLES
from normviz._data.spreadsheet import delimited
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._model.comparison import Standing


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
    model |= {role: name for name, role in data.roles.items() if role in ROW_ROLES}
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


def comparison_row(name: str, standing: Standing, validation_error: float | None) -> dict[str, Any]:
    return {
        "name": name,
        "size": standing.size,
        "error": standing.loss.error_title(),
        "validation_error": validation_error,
        "test_error": standing.test_error,
    }


def comparison_text(models: Sequence[dict[str, Any]]) -> str:
    """A row for each model, and then a column of coefficients for each."""
    keys = ["name", "alpha", "size", "validation_error", "test_error", "error", "optimality"]
    if models[0]["test_error"] is None:
        keys.remove("test_error")
    headings = ["model", *(key.replace("_", " ") for key in keys[1:])]
    coefficients = [
        ["", *(model["name"] for model in models)],
        [tr("(intercept)"), *(model["intercept"] for model in models)],
        *([name, *(model["coefficients"][name] for model in models)] for name in models[0]["coefficients"]),
    ]
    return "\n".join(
        map(_aligned, ([headings, *([model[key] for key in keys] for model in models)], coefficients))
    )


def _aligned(rows: Sequence[Sequence[object]]) -> str:
    cells = [
        ["-" if each is None else f"{each:.7g}" if isinstance(each, float) else str(each) for each in row]
        for row in rows
    ]
    widths = [min(max(map(_width, column)), 40) for column in zip(*cells, strict=True)]
    padded = (
        (cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in cells
    )
    return "".join("  ".join(row).rstrip() + "\n" for row in padded)


def _width(text: str) -> int:
    """In a terminal, where a Chinese character takes two places."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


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
