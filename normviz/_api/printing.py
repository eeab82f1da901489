"""Results as text, for a prompt or a notebook."""

from collections.abc import Hashable, Sequence

from normviz._base.arrays import Floats
from normviz._engine.path import Path

MOST_ROWS = 40


def model_text(path: Path) -> str:
    """In the keywords' own words."""
    penalty, loss = path.penalty, path.problem.loss
    parameters = (f"{name}={value:.6g}" for name, value in (penalty.parameters | loss.parameters).items())
    return ", ".join([f"{penalty.id} penalty", f"{loss.id} loss", *parameters])


def span_text(alphas: Floats) -> str:
    if len(alphas) == 1:
        return f"alpha={alphas[0]:.6g}"
    return f"{len(alphas):,} alphas from {alphas[0]:.6g} to {alphas[-1]:.6g}"


def names_for(labels: Sequence[Hashable], count: int) -> list[str]:
    return [" ".join(str(label).split()) for label in labels] or [f"x{place + 1}" for place in range(count)]


def table(heading: str, rows: Sequence[Sequence[object]]) -> str:
    """Text to the left and numbers to the right of their columns. A long table is cut short."""
    shown = rows[:MOST_ROWS]
    cells = [[f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in row] for row in shown]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join(
            text.rjust(width) if place else text.ljust(width)
            for place, (text, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]
    more = [f"… and {len(rows) - len(shown):,} more"] if len(rows) > len(shown) else []
    return "\n  ".join([heading, *lines, *more])
