"""The tables that come with the app. One is on the way to the first window, so they load without pandas."""

import csv
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normviz._base.progress import checkpoint
from normviz._base.resources import resource
from normviz._base.text import tr
from normviz._data.generators import Categories, Counts, Decoy, Outliers, Polynomial, Sparse, TwoClass
from normviz._data.sandbox import Sandbox
from normviz._data.table import Column, Source, Table


class _About(NamedTuple):
    title: str
    target: str
    credit: str
    left_out: tuple[str, ...] = ()


def _catalogue() -> dict[str, _About]:
    return {
        "diabetes": _About(
            tr("Diabetes"),
            "target",
            tr(
                "How far diabetes had advanced in 442 patients, a year after ten measurements. "
                "From Efron, Hastie, Johnstone and Tibshirani (2004)."
            ),
        ),
        "hitters": _About(
            tr("Baseball salaries"),
            "Salary",
            tr(
                "The salaries and records of 322 baseball players. "
                "From An Introduction to Statistical Learning, by James, Witten, Hastie and Tibshirani."
            ),
        ),
        "credit": _About(
            tr("Credit card balances"),
            "Balance",
            tr(
                "The card balances of 400 simulated customers. "
                "From An Introduction to Statistical Learning, by James, Witten, Hastie and Tibshirani."
            ),
            left_out=("ID",),
        ),
        "longley": _About(
            tr("Longley’s economy"),
            "TOTEMP",
            tr("US employment over 16 years, with six strongly collinear series. From Longley (1967)."),
        ),
        "penguins": _About(
            tr("Palmer penguins"),
            "body_mass_g",
            tr(
                "The body mass of 344 penguins, with text columns and missing cells. "
                "Collected by Gorman and Palmer Station LTER; published by Horst, Hill and Gorman (2020)."
            ),
        ),
        "breast-cancer": _About(
            tr("Breast cancer"),
            "target",
            tr(
                "Thirty measurements of 569 tumours, benign (1) or malignant (0). "
                "The Wisconsin diagnostic data of Wolberg, Street and Mangasarian."
            ),
        ),
        "khan": _About(
            tr("Khan’s gene expression"),
            "class2",
            tr(
                "The expression of 2,308 genes in 63 tumours, of class 2 (1) or another (0). "
                "From Khan et al. (2001)."
            ),
        ),
    }


@dataclass(frozen=True)
class Sample(Source):
    id: str

    @property
    def title(self) -> str:
        return _catalogue()[self.id].title

    def read(self) -> Table:
        about = _catalogue()[self.id]
        path = resource("samples", self.id.replace("-", "_") + ".csv")
        with path.open(encoding="utf-8", newline="") as file:
            columns = tuple(_column(name, cells) for name, *cells in zip(*csv.reader(file), strict=True))
        return Table(columns, self, credit=about.credit, target=about.target, left_out=about.left_out)


def _column(name: str, cells: list[str]) -> Column:
    checkpoint()
    try:
        return Column(name, "number", np.array([float(cell or "nan") for cell in cells]))
    except ValueError:
        return Column.of_text(name, [cell.strip() for cell in cells])


_BUNDLED = ("diabetes", "hitters", "credit", "longley", "penguins", "breast-cancer", "khan")
SAMPLES: dict[str, Source] = {
    **{name: Sample(name) for name in _BUNDLED},
    "polynomial": Polynomial(),
    "sparse": Sparse(),
    "two-class": TwoClass(),
    "decoy": Decoy(),
    "categories": Categories(),
    "counts": Counts(),
    "outliers": Outliers(),
    "sandbox": Sandbox(),
}


def sample_id(source: Source) -> str | None:
    """The sample that `source` is, if any. A generator with other settings is still that sample."""
    if isinstance(source, Sample):
        return source.id
    return next((name for name, sample in SAMPLES.items() if type(sample) is type(source)), None)
