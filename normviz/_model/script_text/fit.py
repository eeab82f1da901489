"""The fit that a script repeats, and what both tools' scripts share."""

import json
import textwrap
from dataclasses import dataclass

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem


def row_columns(problem: Problem) -> dict[str, Floats]:
    """The data file's columns after X and in their order, by the scripts' names for them."""
    columns = {"weights": problem.sample_weight, "offset": problem.offset, "y": problem.y}
    return {name: values for name, values in columns.items() if values is not None}


@dataclass(frozen=True)
class Fit:
    problem: Problem
    penalty: Penalty  # bound to the problem's columns
    alpha: float
    data_name: str  # of the CSV file beside the script

    @property
    def weighted(self) -> bool:
        return self.problem.sample_weight is not None

    @property
    def factors(self) -> tuple[float, ...]:
        """Empty where they change nothing."""
        return self.penalty.factors if self.alpha else ()

    @property
    def words(self) -> dict[str, object]:
        return {
            "title": f"The {self.penalty.id} fit",
            "alpha": self.alpha,
            "data": json.dumps(self.data_name, ensure_ascii=False),
        }

    def listed_factors(self, opening: str, closing: str) -> str:
        numbers = textwrap.indent(textwrap.fill(", ".join(map(repr, self.factors)), 96), "    ")
        remark = (
            "# What multiplies alpha in each column. Any that normviz learnt from a first fit are included."
        )
        return f"{remark}\nfactors {opening}\n{numbers}\n{closing}\n"

    def l1_share(self, tool: str) -> float:
        if (share := self.penalty.simplest().l1_share) is None:
            message = tr(
                "{tool} has no {penalty} penalty. "
                "It can repeat ridge, lasso, adaptive-lasso and elastic-net fits."
            )
            raise NormvizError(message.format(tool=tool, penalty=self.penalty.id))
        return share

    def unknown_loss(self, tool: str, known: list[str]) -> NormvizError:
        message = tr("{tool} cannot repeat a fit under the {loss} loss. It can under these: {known}.")
        return NormvizError(message.format(tool=tool, loss=self.problem.loss.id, known=", ".join(known)))
