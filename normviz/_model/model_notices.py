"""What is pointed out about a model: nothing here changes it."""

import numpy as np

from normviz._base.notices import Notice, Remedy
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.penalties import Penalty, Ridge
from normviz._engine.problem import Problem
from normviz._engine.validation import Curve
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Evaluator, Priority, Request, request
from normviz._model.scene import VALIDATED, Scene

_LARGE_SPREAD = 30
_RIDGE_LEAD = 100  # the L2 part's slope over the L1 part's, at a weight as large as y's deviation


def model_notices(proposed: Scene, evaluate: Evaluator) -> list[str]:
    """For each model. Only the current one's keep their remedies, since a flag changes that one."""
    notices: list[str] = []
    for name, each in zip(model_names(proposed.models), Queries(proposed).of_every_model, strict=True):
        found = evaluate(scale_notices(each))
        if each.scene.alpha in VALIDATED:
            found = [*found, *grid_notices(evaluate(each.validation), each.scene.penalty)]
        for notice in found:
            words = (
                notice if len(proposed.models) == 1 else tr("{name}: {words}").format(name=name, words=notice)
            )
            notices.append(
                Notice(words, *notice.remedies) if each.scene.current == proposed.current else str(words)
            )
    return notices


def grid_notices(curve: Curve, penalty: Penalty) -> list[Notice]:
    best = curve.alpha_min
    if len(curve.alphas) < 2 or best not in (curve.alphas[0], curve.alphas[-1]):
        return []
    if best == curve.alphas[-1]:
        message = tr("The best α, {alpha}, is the smallest that was tried. Less penalty may do better still.")
        remedy = _trying(best / 10)
    else:
        message = tr(
            "The best α, {alpha}, is the largest that was tried: no penalised feature seems to help."
        )
        remedy = Remedy(tr("Try ridge"), "penalty", Ridge.id) if penalty.sparse else _trying(best * 10)
    return [Notice(message.format(alpha=number(best)), remedy)]


def _trying(alpha: float) -> Remedy:
    return Remedy(tr("Try α = {alpha}").format(alpha=number(alpha, 2)), "alpha", float(f"{alpha:.2g}"))


def scale_notices(queries: Queries) -> Request[list[Notice]]:
    share = queries.scene.penalty.parameters.get("l1_ratio")
    return request(_acting_as_ridge, queries.data, queries.problem, share, priority=Priority.SETUP)


def _acting_as_ridge(data: Prepared, problem: Problem, share: float | None) -> list[Notice]:
    """The weights are in y's units, so r|w| grows with them as y does, and (1 − r)w²/2 as its square."""
    if share is None or not 0 < share < 1 or not problem.loss.identity_link:
        return []
    spread = float(data.y.std())
    if spread < _LARGE_SPREAD or (1 - share) * spread < _RIDGE_LEAD * share:
        return []
    # The share that gives the same mix as `share` would on y in units of its deviation.
    balanced = round(1 - float(f"{(1 - share) / (share * spread + 1 - share):.2g}"), 15)
    remedies = [Remedy(tr("Set r to {share}").format(share=balanced), "l1_ratio", balanced)]
    if data.target == data.target_column and np.all(data.y > 0):
        remedies.append(Remedy(tr("Take the target’s logarithm"), "log", (data.target,)))
    message = tr(
        "This elastic net acts almost as ridge: “{target}” has the standard deviation {spread}, "
        "and on weights so large the L2 part outweighs the L1 part."
    )
    return [Notice(message.format(target=data.target, spread=number(spread)), *remedies)]
