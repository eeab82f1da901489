"""Turn a proposed scene into one that can be shown, or refuse it."""

from dataclasses import replace

from normviz._data.table import Table
from normviz._engine.criteria import chosen_alpha
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve
from normviz._model.linking import Traced, in_step, traced_paths
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.resolve_signal import resolve_signal
from normviz._model.scene import AlphaRule, SameLoss, SameShare, Scene

# The default α gives up this share of what the features explain: enough to see, not enough to spoil the fit.
_DEFAULT_SHARE = 0.08


def resolve(scene: Scene) -> Request[Scene]:
    """Read the scene's table, and then choose each model's α and check that it has a fit."""
    if scene.is_signal:
        return resolve_signal(scene)
    queries = Queries(scene)
    if not isinstance(scene.subject.source, Table):
        return request(_with_table, scene, queries.table)
    if scene.leader is not None:
        return request(
            _with_leading_alpha, scene, _alpha(queries.of_every_model[scene.leader]), traced_paths(scene)
        )
    return request(_with_alphas, scene, *map(_alpha, queries.of_every_model))


def _with_table(scene: Scene, table: Table) -> Request[Scene]:
    return resolve(scene.with_subject(source=table))


def _alpha(queries: Queries) -> Request[float] | float:
    match queries.scene.alpha:
        case AlphaRule.DEFAULT:
            return request(_default_alpha, queries.path)
        case AlphaRule.MIN | AlphaRule.ONE_SE as rule:
            return request(_validated_alpha, queries.validation, rule)
        case AlphaRule() as rule:
            return request(chosen_alpha, queries.criterion(rule.value))
        case SameLoss(other) if other.alpha == 0 or other.poses_same_problem(queries.scene):
            return _alpha(Queries(other))
        case SameLoss(other):
            return request(_alpha_of_same_loss, queries.path, Queries(other).fit)
        case SameShare(other):
            return request(_alpha_of_same_share, queries.path, Queries(other).path, other.alpha)
        case alpha:
            return alpha


def _default_alpha(path: Path) -> float:
    best, worst = (path.nearest(alpha).loss for alpha in path.alpha_range)
    return float(f"{path.alpha_for_loss(best + _DEFAULT_SHARE * (worst - best)):.3g}")


def _validated_alpha(curve: Curve, rule: AlphaRule) -> float:
    return float(curve.alpha_min if rule is AlphaRule.MIN else curve.alpha_1se)


def _alpha_of_same_loss(path: Path, other: Solution) -> float:
    return float(path.alpha_for_loss(other.loss))


def _alpha_of_same_share(path: Path, other: Path, alpha: float) -> float:
    return float(alpha * path.alpha_range[1] / other.alpha_range[1])


def _with_alphas(scene: Scene, *alphas: float) -> Request[Scene]:
    models = (replace(model, alpha=alpha) for model, alpha in zip(scene.models, alphas, strict=True))
    return _with_fits(replace(scene, models=tuple(models)))


def _with_leading_alpha(scene: Scene, alpha: float, paths: Traced) -> Request[Scene]:
    return _with_fits(in_step(scene.with_every_model(alpha=alpha), paths))


def _with_fits(chosen: Scene) -> Request[Scene]:
    return request(_checked, chosen, *(queries.fit for queries in Queries(chosen).of_every_model))


def _checked(scene: Scene, *_fits: Solution) -> Scene:
    return scene
