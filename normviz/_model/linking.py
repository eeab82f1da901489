"""Linked models stand at the training loss of the one that leads."""

from dataclasses import replace

import numpy as np

from normviz._engine.path import Path, Trace
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import Scene


def traced_paths(scene: Scene) -> Request[tuple[Path, ...]]:
    """What `in_step` needs. It does not depend on any α."""
    return request(_gathered, *(request(_traced, q.path, q.trace) for q in Queries(scene).of_every_model))


def in_step(scene: Scene, paths: tuple[Path, ...]) -> Scene:
    """With the others' αs set from the leader's. It solves nothing, so a drag can call it for each frame."""
    if scene.leader is None:
        return scene
    alpha, leading = scene.models[scene.leader].alpha, paths[scene.leader]
    assert isinstance(alpha, float)
    models = (
        model if place == scene.leader else replace(model, alpha=_following(path, leading, alpha))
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


def _gathered(*paths: Path) -> tuple[Path, ...]:
    return paths
