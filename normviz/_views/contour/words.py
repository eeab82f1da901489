"""The contour view's sentences."""

import math

import numpy as np

from normviz._base.arrays import Floats, without_rounding_error
from normviz._base.text import number, tr
from normviz._engine.separation import separation
from normviz._geometry.balls import Ball
from normviz._geometry.penalty_slice import PenaltySlice
from normviz._views.contour.stage import Frame, Stage


def of_tangency(names: tuple[str, str], term: PenaltySlice, alpha: float, ball: Ball, frame: Frame) -> str:
    if alpha == 0:
        return tr("At α = 0 nothing is penalised: the solution is the unpenalised optimum.")
    free = names[int(term.factors.argmin())]
    return " ".join(filter(None, [_where(term, ball), _shape(term, ball)])).format(
        free=free, **_places(names, term.point, frame)
    )


def of_solution(names: tuple[str, str], point: Floats, alpha: float, frame: Frame) -> str:
    sentence = tr("At α = {alpha} the coefficients are {x} for {first} and {y} for {second}.")
    return sentence.format(alpha=number(alpha), **_places(names, point, frame))


def in_brief(model: str, names: tuple[str, str], point: Floats, ball: Ball, frame: Frame) -> str:
    if point.all() and ball.form == "plane":
        sentence = tr("{model} shrinks neither: its constraint region is the whole plane.")
    elif point.all():
        sentence = tr("{model} keeps both, at {x} and {y}.")
    elif point.any():
        sentence = tr("{model} sets the coefficient of {zero} to exactly zero.")
    else:
        sentence = tr("{model} sets both to exactly zero.")
    return sentence.format(model=model, **_places(names, point, frame))


def of_stage(stage: Stage, frame: Frame) -> str:
    if stage.is_slice:
        held = tr(
            "This is a slice of the {count:,}-column model, with the other coefficients held as fitted."
        )
        return held.format(count=stage.problem.columns)
    if stage.optimum is None:
        return tr("{cause}, so there is no unpenalised optimum.").format(
            cause=separation(stage.problem).cause
        )
    if not frame.holds(stage.optimum, -0.5):
        far = tr("The unpenalised optimum is far outside, at ({x}, {y}).")
        return far.format(**_places(stage.names, stage.optimum, frame))
    return ""


def _places(names: tuple[str, str], point: Floats, frame: Frame) -> dict[str, str]:
    zero, other = names if point[0] == 0 else names[::-1]
    x, y = map(number, without_rounding_error(point, frame.size).tolist())
    return {"first": names[0], "second": names[1], "x": x, "y": y, "zero": zero, "other": other}


def _where(term: PenaltySlice, ball: Ball) -> str:
    point, (low, high) = term.point, term.subdifferential(term.point)
    if not term.factors.any():
        return tr("Neither coefficient is penalised, so the constraint region is the whole plane.")
    if ball.form == "plane":
        return tr(
            "The penalty levels off, so the constraint region is the whole plane and neither is shrunk."
        )
    if not point.any() and not len(term.held):
        if ball.form == "point":
            return tr("The constraint region has shrunk to a point: both coefficients are exactly zero.")
    elif ball.form == "axes" and term.factors.all():
        return tr("The constraint region is just the axes. Its best point keeps {other} and drops {zero}.")
    elif len(term.held) and not (low.any() or high.any()):
        return tr("Other coefficients set the region’s size. These two lie inside it, so neither is shrunk.")
    elif point.all() and (low < high).all() and math.isclose(*np.abs(point), rel_tol=1e-9):
        return tr("The contour touches the region at a corner, so the two coefficients are equal in size.")
    elif ((point == 0) & (low < high)).any() and term.penalty.sparse:
        if ball.form == "axes":
            return tr(
                "The constraint region is the axis of the unpenalised {other}, "
                "so the coefficient of {zero} is exactly zero."
            )
        return tr("The contour touches the region at a corner, so the coefficient of {zero} is exactly zero.")
    return tr(
        "The contour touches the region where the coefficients are {x} for {first} and {y} for {second}."
    )


def _shape(term: PenaltySlice, ball: Ball) -> str:
    """Whatever about it would surprise."""
    if ball.form == "strip":
        return tr("The constraint region is a strip, since {free} is not penalised.")
    if ball.form == "arms" and not term.degree:  # an Lp ball's do end, though far out of sight
        return tr("The penalty levels off, so the constraint region runs on for ever along the axes.")
    if ball.form != "bounded" or not term.penalty.sparse:
        return ""
    if len(term.held):
        return tr("The constraint region is cut through a group, where it is round.")
    if not term.is_sum:
        return tr("The two are one group, so the constraint region is round and they reach zero together.")
    return ""
