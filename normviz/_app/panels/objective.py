"""The objective, typeset from the formulas of its loss and its penalty."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from normviz._base.text import tr
from normviz._engine.inverse.regularisers import Regulariser
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._views.kit.formula import Formula, typeset
from normviz._views.kit.theme import Theme


def objective_lines(problem: Problem, penalty: Penalty) -> tuple[str, ...]:
    """A penalty that is not proportional to α stands in the place of αΩ as a whole."""
    term, name = (r"\alpha \, \Omega", r"\Omega") if penalty.proportional else (r"P_\alpha", r"P_\alpha")
    whole, loss = [f"J = L + {term}"], problem.loss.formula
    if problem.penalty_factor is not None and (problem.penalty_factor != 1).any():
        whole.append(r"\alpha_j = f_j \alpha")
    if problem.offset is not None or problem.sample_weight is not None:
        whole.append(r"\eta = b + Zw" + ("" if problem.offset is None else " + o"))
        mean = r"\frac{1}{n} \sum\nolimits_i"
        if problem.sample_weight is not None:
            mean = r"\frac{1}{\Sigma v} \sum\nolimits_i v_i \,"
        loss = f"{mean} {problem.loss.row_formula}"
    own = penalty.formula_on(standardised=problem.standardize)
    lines = r", \;\; ".join(whole), f"L = {loss}", f"{name} = {own}"
    return tuple(map(typeset, lines))


def restoration_lines(regulariser: Regulariser) -> tuple[str, ...]:
    misfit, own = r"L = \frac{1}{2}\|Kx - b\|_2^2", regulariser.formula
    lines = (
        (r"J = L + \alpha \, \Omega", misfit, rf"\Omega = {own}")
        if regulariser.is_penalty
        else ("J = L", misfit, own)
    )
    return tuple(map(typeset, lines))


class Objective(QWidget):
    """Three typeset lines, in a fixed room so that the controls around them stay put."""

    _HEIGHTS = (22, 42, 40)

    def __init__(self, theme: Theme) -> None:
        super().__init__(accessibleName=tr("The objective"))
        self.setToolTip(
            tr("Where they are in use, f is the penalty factors, v the row weights and o the offset.")
        )
        self.theme = theme
        self._lines: tuple[str, ...] = ()
        self.formulas: list[Formula] = []
        self.setFixedHeight(round(sum(self._HEIGHTS) * theme.scale))

    def show_lines(self, lines: tuple[str, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.set_theme(self.theme)

    def set_theme(self, theme: Theme) -> None:
        self.theme, self.formulas = theme, [Formula(line, theme) for line in self._lines]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = 0
            for formula, height in zip(self.formulas, self._HEIGHTS, strict=False):
                formula.draw(
                    painter, QRectF(0, top * self.theme.scale, self.width(), height * self.theme.scale)
                )
                top += height
