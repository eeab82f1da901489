"""The `**model` keywords that the public functions share."""

from typing import Any

from numpy.typing import ArrayLike

from normviz._api.frames import in_column_order, names_of, require_same_row_order
from normviz._base.errors import NormvizError
from normviz._engine.losses import LOSSES, make_loss
from normviz._engine.parameters import parameter_names
from normviz._engine.penalties import PENALTIES, Penalty, make_penalty
from normviz._engine.problem import Problem


class UnknownKeyword(NormvizError, TypeError):
    """A refusal like any other, and also what Python itself would raise."""


def posed(
    X: ArrayLike,
    y: ArrayLike,
    *,
    penalty: str,
    loss: str,
    standardize: bool,
    groups: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    offset: ArrayLike | None = None,
    **parameters: Any,
) -> tuple[Problem, Penalty]:
    of_penalty = {name: parameters.pop(name, None) for name in parameter_names(PENALTIES)}
    of_loss = {name: parameters.pop(name, None) for name in parameter_names(LOSSES)}
    if parameters:
        raise UnknownKeyword(f"got an unexpected keyword argument {next(iter(parameters))!r}")
    chosen = make_penalty(penalty, **of_penalty)
    require_same_row_order(X=X, y=y, sample_weight=sample_weight, offset=offset)
    problem = Problem(
        X,
        y,
        loss=make_loss(loss, **of_loss),
        standardize=standardize,
        groups=in_column_order(groups, X),
        penalty_factor=in_column_order(penalty_factor, X),
        sample_weight=sample_weight,
        offset=offset,
        names=names_of(X),
    )
    return problem, chosen
