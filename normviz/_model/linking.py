"""Linked models stand at the training loss of the one that leads."""

from dataclasses import replace
from typing import Any

import numpy as np

from normviz._engine.inverse.sweep import Sweep
from normviz._engine.path import Path, Trace
from normviz._model.queries import Queries
from normviz._model.request import Request, gathered, request
from normviz._model.scene import Scene

Traced = tuple[Any, ...]  # each model's `Path` or, of a signal, its `Sweep`


def traced_paths(scene: Scene) -> Request[Traced]:
    """What `in_step` needs. It does not depend on any α."""
    every = Queries(scene).of_every_model
    return gathered(*(q.sweep if scene.is_signal else request(_traced, q.path, q.trace) for q in every))


def in_step(scene: Scene, paths: Traced) -> Scene:
    """With the others' αs set from the leader's. It solves nothing, so a drag can call it for each frame."""
    if scene.leader is None:
        return scene
    alpha, leading = scene.models[scene.leader].alpha, paths[scene.leader]
    assert isinstance(alpha, float)
    following = _at_same_misfit if scene.is_signal else _following
    models = (
        model if place == scene.leader else replace(model, alpha=following(path, leading, alpha))
        for place, (model, path) in enumerate(zip(scene.models, paths, strict=True))
    )
    return replace(scene, models=tuple(models))


def _following(path: Path, leading: Path, alpha: float) -> float:
    same_loss = path.problem.loss == leading.problem.loss
    if path is leading or (same_loss and alpha == 0):
        return alpha
    trace = leading.trace()
    loss = np.interp(np.log(max(alpha, trace.alphas[-1])), np.log(trace.alphas[::-1]), trace.losses[::-1])
    if not same_loss:
        # Two losses do not compare, so each gives up the same share of what its features explain.
        loss = np.interp(loss, trace.losses[[-1, 0]], path.trace().losses[[-1, 0]])
    return path.alpha_for_loss(float(loss))


def _traced(path: Path, _: Trace) -> Path:
    return path


def _at_same_misfit(swept: Sweep, leading: Sweep, alpha: float) -> float:
    return alpha if swept is leading or alpha == 0 else swept.alpha_for_misfit(leading.misfit_at(alpha))
