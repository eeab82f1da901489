"""Resolves a scene of a signal or a picture. It waits for no restoration, since there always is one."""

from dataclasses import replace

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.degradation import Observed
from normviz._data.signals import Signal
from normviz._engine.inverse.restoration import solver_for
from normviz._engine.inverse.sweep import Sweep, discrepancy_alpha, least_at
from normviz._model.linking import Traced, in_step, traced_paths
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import AlphaRule, SameLoss, SameShare, Scene


def resolve_signal(scene: Scene) -> Request[Scene]:
    queries = Queries(scene)
    if not isinstance(scene.signal.source, Signal):
        return request(_with_signal, scene, queries.signal)
    if scene.leader is not None:
        alpha = _alpha(queries.of_every_model[scene.leader])
        return request(_with_leading_alpha, scene, queries.observed, alpha, traced_paths(scene))
    return request(_with_alphas, scene, queries.observed, *map(_alpha, queries.of_every_model))


def _with_signal(scene: Scene, signal: Signal) -> Request[Scene]:
    return resolve_signal(scene.with_subject(source=signal))


def _with_alphas(scene: Scene, observed: Observed, *alphas: float) -> Scene:
    for queries, alpha in zip(Queries(scene).of_every_model, alphas, strict=True):
        if queries.scene.regulariser.counts_steps:
            solver_for(observed.problem, queries.scene.regulariser, alpha)  # which refuses too many
    models = (replace(model, alpha=alpha) for model, alpha in zip(scene.models, alphas, strict=True))
    return replace(scene, models=tuple(models))


def _with_leading_alpha(scene: Scene, _: Observed, alpha: float, sweeps: Traced) -> Scene:
    return in_step(scene.with_every_model(alpha=alpha), sweeps)


def _alpha(queries: Queries) -> Request[float] | float:
    match queries.scene.alpha:
        case AlphaRule() as rule:
            return request(_by_rule, queries, queries.observed, rule)
        case SameLoss(other) | SameShare(other):
            if other.alpha == 0 or other.poses_same_problem(queries.scene):
                return _alpha(Queries(other))
            return request(_of_same_misfit, queries.sweep, Queries(other).sweep, other.alpha)
        case alpha:
            return alpha


def _by_rule(queries: Queries, observed: Observed, rule: AlphaRule) -> Request[float]:
    """The best α is the one of least error. Without a truth, the noise or GCV must stand in for that."""
    name: str = rule.value
    if name not in ("default", "min", "gcv"):
        message = tr("For a signal or a picture, α is a number, min or gcv, not {rule}.")
        raise NormvizError(message.format(rule=name))
    if observed.truth is not None and name != "gcv":
        return request(_least, queries.sweep, None)
    if rule is AlphaRule.DEFAULT:
        return request(_at_the_noise, queries.sweep, observed.noise)
    return request(_least, queries.sweep, queries.gcv)


def _least(swept: Sweep, scores: Floats | None) -> float:
    if (least := least_at(swept.alphas, swept.errors if scores is None else scores)) is None:
        raise NormvizError(tr("GCV cannot choose an α for these data."))
    return float(f"{least[0]:.3g}")


def _at_the_noise(swept: Sweep, noise: float) -> float:
    return float(f"{discrepancy_alpha(swept, noise) or swept.alphas[len(swept.alphas) // 2]:.3g}")


def _of_same_misfit(swept: Sweep, other: Sweep, alpha: float) -> float:
    return swept.alpha_for_misfit(other.misfit_at(alpha))
