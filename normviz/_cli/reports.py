"""What `fit` and `path` print."""

import json
from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.selection import ROW_ROLES
from normviz._data.spreadsheet import delimited
from normviz._engine.inverse.restoration import Restored
from normviz._engine.losses import LOSSES, Loss
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.scores import score_titles
from normviz._engine.solution import Solution
from normviz._model.comparison import Standing
from normviz._model.selected import ratios, selected_columns

_IN_TABLES = {"intercept", "coefficients", "scores", "validation_scores", "validation_error", "error"}
_IN_TABLES |= {f"{kind.ratio}s" for kind in LOSSES if kind.ratio}


def as_json(report: dict[str, Any]) -> str:
    return json.dumps(report, indent=2) + "\n"


def optimality_notices(fits: Sequence[Solution | Restored]) -> list[str]:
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
        **_ratios(data, path.problem.loss, coefficients),
    }


def _ratios(data: Prepared, loss: Loss, coefficients: Floats) -> dict[str, Any]:
    """Of the selected features. JSON has no infinity."""
    if (factors := ratios(loss, coefficients)) is None:
        return {}
    chosen = {data.names[column]: float(factors[column]) for column in np.flatnonzero(coefficients)}
    return {f"{loss.ratio}s": {name: each if each < np.inf else None for name, each in chosen.items()}}


def selected_text(data: Prepared, problem: Problem, fit: Solution) -> str:
    """Nothing where it would only repeat the coefficients."""
    columns = selected_columns(problem, fit.weights)
    coefficients = problem.in_data_units(fit.weights, fit.intercept)[0][columns]
    table: dict[str, list[Any]] = {tr("coefficient"): coefficients.tolist()}
    if problem.standardize:
        table[tr("standardised")] = fit.weights[columns].tolist()
    if (factors := ratios(problem.loss, coefficients)) is not None:
        table[problem.loss.ratio_title()] = factors.tolist()
    if not len(columns) or (factors is None and len(columns) == len(data.names)):
        return ""
    heading = tr("selected: {used:,} of {total:,}").format(used=len(columns), total=len(data.names))
    names = (data.names[column] for column in columns)
    return "\n" + _aligned([[heading, *table], *zip(names, *table.values(), strict=True)])


def scores_text(models: Sequence[dict[str, Any]]) -> str:
    """A row for each set of rows and each model."""
    sets = {"training": tr("training"), "validation": tr("cross-validated"), "test": tr("held out")}
    found = [model["scores"] | {"validation": model.get("validation_scores")} for model in models]
    titles = {
        key: title for key, title in score_titles().items() if any(key in each["training"] for each in found)
    }
    names = [[model["name"]] if len(models) > 1 else [] for model in models]
    rows = [
        [title, *name, *map(scores[id].get, titles)]
        for id, title in sets.items()
        for name, scores in zip(names, found, strict=True)
        if scores.get(id)
    ]
    return "\n" + _aligned([[tr("scores"), *[""] * len(names[0]), *titles.values()], *rows])


def comparison_row(name: str, standing: Standing) -> dict[str, Any]:
    return {"name": name, "size": standing.size, "test_error": standing.test_error}


def comparison_text(models: Sequence[dict[str, Any]], losses: Sequence[Loss]) -> str:
    """A row for each model, their scores, and then a column of coefficients and of any ratios for each."""
    keys = ["name", "alpha", "size", "validation_error", "test_error", "error", "optimality"]
    if models[0]["test_error"] is None:
        keys.remove("test_error")
    # An AUC is no error.
    word = "score" if any("metric" in model for model in models) else "error"
    headings = ["model", *(key.replace("_", " ").replace("error", word) for key in keys[1:])]
    coefficients = [
        ["", *(model["name"] for model in models)],
        [tr("(intercept)"), *(model["intercept"] for model in models)],
        *([name, *(model["coefficients"][name] for model in models)] for name in models[0]["coefficients"]),
    ]
    for model, loss in zip(models, losses, strict=True):
        if (factors := ratios(loss, np.array(list(model["coefficients"].values())))) is not None:
            column = [f"{model['name']}, {loss.ratio_title()}", None, *factors.tolist()]
            coefficients = [[*row, cell] for row, cell in zip(coefficients, column, strict=True)]
    standings = _aligned([headings, *([model[key] for key in keys] for model in models)])
    return standings + scores_text(models) + "\n" + _aligned(coefficients)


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
        if name not in _IN_TABLES
    ]
    if report.get("validation_error") is not None:
        facts.append((f"validation {report['error']}", report["validation_error"]))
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
