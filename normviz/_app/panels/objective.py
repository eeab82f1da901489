"""The objective, typeset from the formulas of its loss and its penalty."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from normviz._base.text import tr
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._views.kit.formula import Formula, typeset
from normviz._views.kit.theme import Theme


def objective_lines(problem: Problem, penalty: Penalty) -> tuple[str, ...]:
    """A penalty that is not proportional to α stands in the place of αΩ as a whole."""
    term, name = (r"\alpha \, \Omega", r"\Omega") if penalty.proportional else (r"P_\alpha", r"P_\alpha")
    lines = f"J = L + {term}", f"L = {problem.loss.formula}", f"{name} = {penalty.formula}"
    return tuple(map(typeset, lines))


class Objective(QWidget):
    """Three typeset lines, in a fixed room so that the controls around them stay put."""

    _HEIGHTS = (22, 42, 40)

    def __init__(self, theme: Theme) -> None:
        super().__init__(accessibleName=tr("The objective"))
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
