"""Turn a proposed scene into one that can be shown, or refuse it."""

from dataclasses import replace

from normviz._data.table import Table
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import AlphaRule, SameLoss, Scene

# The default α gives up this share of what the features explain: enough to see, not enough to spoil the fit.
_DEFAULT_SHARE = 0.08


def resolve(scene: Scene) -> Request[Scene]:
    """Read the scene's table, choose its α and check that it has a fit, in that order."""
    queries = Queries(scene)
    if not isinstance(scene.source, Table):
        return request(_with_table, scene, queries.table)
    match scene.alpha:
        case AlphaRule.DEFAULT:
            return request(_with_default_alpha, scene, queries.path)
        case AlphaRule():
            return request(_with_validated_alpha, scene, queries.validation)
        case SameLoss(other) if other.alpha == 0 or other.poses_same_problem(scene):
            return resolve(replace(scene, alpha=other.alpha))
        case SameLoss(other):
            return request(_with_same_loss, scene, queries.path, Queries(other).fit)
        case _:
            return request(_checked, scene, queries.fit)


def _with_table(scene: Scene, table: Table) -> Request[Scene]:
    return resolve(replace(scene, source=table))


def _with_default_alpha(scene: Scene, path: Path) -> Request[Scene]:
    best, worst = (path.nearest(alpha).loss for alpha in path.alpha_range)
    alpha = path.alpha_for_loss(best + _DEFAULT_SHARE * (worst - best))
    return resolve(replace(scene, alpha=float(f"{alpha:.3g}")))


def _with_validated_alpha(scene: Scene, curve: Curve) -> Request[Scene]:
    alpha = curve.alpha_min if scene.alpha is AlphaRule.MIN else curve.alpha_1se
    return resolve(replace(scene, alpha=float(alpha)))


def _with_same_loss(scene: Scene, path: Path, other: Solution) -> Request[Scene]:
    return resolve(replace(scene, alpha=float(path.alpha_for_loss(other.loss))))


def _checked(scene: Scene, _fit: Solution) -> Scene:
    return scene
