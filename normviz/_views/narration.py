"""A lesson's words, with their numbers taken from the scene.

A place such as `{eigen.condition}` reads from that view's picture, and `{model.zeros}` from `Summary`.
"""

from dataclasses import dataclass
from string import Formatter
from typing import Any

import numpy as np

from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._model.lessons import Step
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._views.catalogue import picture_request
from normviz._views.kit.formula import typeset


@dataclass(frozen=True, eq=False)
class Summary:
    alpha: float
    loss: float
    error: float  # root mean square
    norm: float
    weights: dict[str, float]
    rows: int
    columns: int
    used: int
    zeros: int
    matter: int
    found: int
    false: int


def _summary(data: Prepared, problem: Problem, fit: Solution) -> Summary:
    used = fit.weights != 0
    matter = np.zeros_like(used) if data.true_coefficients is None else data.true_coefficients != 0
    counts = (int(each.sum()) for each in (used, ~used, matter, used & matter, used & ~matter))
    weights = dict(zip(data.names, fit.weights.tolist(), strict=True))
    norm = float(np.linalg.norm(fit.weights))
    predictor = fit.intercept + problem.Z @ fit.weights + (0 if problem.offset is None else problem.offset)
    error = float(problem.shares @ (problem.y - problem.loss.mean(predictor)) ** 2) ** 0.5
    return Summary(fit.alpha, fit.loss, error, norm, weights, len(data.y), len(used), *counts)


def source_of(name: str, scene: Scene) -> Request[Any]:
    queries = Queries(scene)
    return (
        request(_summary, queries.data, queries.problem, queries.fit)
        if name == "model"
        else picture_request(name, scene)
    )


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return (
            format(value, format_spec)
            if format_spec
            else number(value)
            if isinstance(value, float)
            else f"{value:,}"
        )


def narration(step: Step) -> Request[tuple[str, str]]:
    """The step's text, and its typeset formula."""
    return request(_for_scene, step, resolve(step.slide.scene))


def _for_scene(step: Step, scene: Scene) -> Request[tuple[str, str]]:
    places = (place for _, place, _, _ in Formatter().parse(step.slide.caption) if place)
    names = tuple(dict.fromkeys(place.partition(".")[0] for place in places))
    return request(_filled, step, names, *(source_of(name, scene) for name in names))


def _filled(step: Step, names: tuple[str, ...], *sources: object) -> tuple[str, str]:
    text = _Numbers().format(tr(step.slide.caption), **dict(zip(names, sources, strict=True)))
    return text, step.formula and typeset(step.formula)
