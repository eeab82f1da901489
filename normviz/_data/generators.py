"""Data made to order.

Every quantity has a random stream of its own, from the frozen `RandomState`, and rows take from it in
turn. So more rows only add points, and more noise only stretches the same deviations.
"""

import math
import string
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import MAX_COLUMNS, MAX_ROWS, MAX_SEED, check_range, check_size
from normviz._data.table import Column, Source, Table, Truth, listing

Shape = Literal["blobs", "moons", "rings"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

_NOISE, _PLACES, _SIZES, _SIGNS, _FIRST_COLUMN = range(5)
_GOLDEN = (math.sqrt(5) - 1) / 2
_MAX_NOISE = 1000
MAX_LEVELS = len(string.ascii_uppercase)
MAX_LIKENESS = 0.27  # from 0.2709 on, no columns have such correlations


def _stream(seed: int, quantity: int) -> np.random.RandomState:
    return np.random.RandomState([seed, quantity])


def _sigmoid(log_odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0.0, -log_odds))


def _evenly_spread(rows: int) -> Floats:
    """From −1 and 1 on, by golden-ratio steps: each new point falls in a widest gap and moves no other."""
    return np.concatenate([[-1.0, 1.0], 2 * (np.arange(1, rows - 1) * _GOLDEN % 1) - 1])[:, None]


def _check_rows_and_seed(rows: int, seed: int) -> None:
    check_range("rows", rows, 2, MAX_ROWS, whole=True)
    check_range("seed", seed, 0, MAX_SEED, whole=True)


@dataclass(frozen=True)
class Sparse(Source):
    """y = Xw + noise, where only `relevant` of the wᵢ are non-zero, each of a size from 1 to 3.

    The columns are standard normal, and those k apart have correlation `correlation`ᵏ. With `classes`,
    y says whether that sum is positive and the noise is logistic, so logistic regression is the true model.
    """

    rows: int = 120
    columns: int = 100
    relevant: int = 12
    correlation: float = 0.3
    noise: float = 2.0
    classes: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("columns", self.columns, 1, MAX_COLUMNS, whole=True)
        check_range("relevant", self.relevant, 0, self.columns, whole=True)
        check_range("correlation", self.correlation, -1, 1)
        check_range("noise", self.noise, 0, _MAX_NOISE)
        check_size(self.rows, self.columns + 1)

    @property
    def title(self) -> str:
        return tr("Sparse truth")

    def read(self) -> Table:
        names = tuple(f"x{place + 1}" for place in range(self.columns))
        inputs, weights = self._inputs(), self._weights()
        noise = _stream(self.seed, _NOISE)
        if self.classes:
            scale = self.noise * math.sqrt(3) / math.pi  # of a logistic law with that standard deviation
            y = (inputs @ weights + scale * noise.logistic(size=self.rows) > 0).astype(float)
            if scale > 0:
                slopes = weights / scale
                by_name = dict(zip(names, slopes.tolist(), strict=True))
                truth = Truth(names, lambda x: _sigmoid(x @ slopes), None, by_name)
            else:
                truth = Truth(names, lambda x: (x @ weights > 0).astype(float), None)
        else:
            y = inputs @ weights + self.noise * noise.standard_normal(self.rows)
            by_name = dict(zip(names, weights.tolist(), strict=True))
            truth = Truth(names, lambda x: x @ weights, self.noise, by_name)
        table = Table.from_arrays(self, (*names, "y"), np.column_stack([inputs, y]), truth)
        credit = tr("Made to order: y depends on {relevant} of the {columns} columns.")
        return replace(table, credit=credit.format(relevant=self.relevant, columns=self.columns))

    def _inputs(self) -> Floats:
        inputs = np.empty((self.rows, self.columns), order="F")
        fresh_share = math.sqrt(1 - self.correlation**2)
        stream = _stream(self.seed, _FIRST_COLUMN)
        for place in range(self.columns):
            checkpoint(place / self.columns)
            stream.seed([self.seed, _FIRST_COLUMN + place])  # ten times cheaper than a new stream
            fresh = stream.standard_normal(self.rows)
            inputs[:, place] = (
                self.correlation * inputs[:, place - 1] + fresh_share * fresh if place else fresh
            )
        return inputs

    def _weights(self) -> Floats:
        sizes = _stream(self.seed, _SIZES).uniform(1, 3, self.columns).round(1)
        signs = np.where(_stream(self.seed, _SIGNS).random_sample(self.columns) < 0.5, -1.0, 1.0)
        places = np.argsort(_stream(self.seed, _PLACES).random_sample(self.columns))[: self.relevant]
        weights = np.zeros(self.columns)
        weights[places] = (signs * sizes)[places]
        return weights


@dataclass(frozen=True)
class Polynomial(Source):
    """y = sin(πx) + noise on −1 ≤ x ≤ 1."""

    rows: int = 10
    noise: float = 0.3
    seed: int = 1  # a draw whose overfitting is plain to see

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("noise", self.noise, 0, _MAX_NOISE)

    @property
    def title(self) -> str:
        return tr("Noisy curve")

    def read(self) -> Table:
        x = _evenly_spread(self.rows)
        truth = Truth(("x",), lambda inputs: np.sin(np.pi * inputs[:, 0]), self.noise)
        y = truth.mean(x) + self.noise * _stream(self.seed, _NOISE).standard_normal(self.rows)
        table = Table.from_arrays(self, ("x", "y"), np.column_stack([x, y]), truth)
        return replace(table, degree=9, credit=tr("Made to order: noisy samples of the curve y = sin(πx)."))


@dataclass(frozen=True)
class TwoClass(Source):
    """Two equally likely classes in the plane: each a point or a curve, blurred by normal noise."""

    rows: int = 100
    shape: Shape = "blobs"
    spread: float = 0.5  # the blur's standard deviation
    seed: int = 0

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("spread", self.spread, 0, _MAX_NOISE)
        if self.shape not in SHAPES:
            message = tr("There is no shape “{shape}”. The shapes are {shapes}.")
            raise NormvizError(message.format(shape=self.shape, shapes=listing(SHAPES)))

    @property
    def title(self) -> str:
        return tr("Two classes")

    def read(self) -> Table:
        label = np.arange(self.rows) % 2
        along = _stream(self.seed, _PLACES).random_sample(self.rows)
        points = np.where(label[:, None] == 1, self._spine(1, along), self._spine(0, along))
        points += self.spread * _stream(self.seed, _NOISE).standard_normal((self.rows, 2))
        names = ("x1", "x2")
        coefficients = None
        if self.shape == "blobs" and self.spread > 0:
            # Normal blobs at ±m have the log-odds 2m·x / spread².
            slopes = 2 * self._spine(1, along[:1])[0] / self.spread**2
            coefficients = dict(zip(names, slopes.tolist(), strict=True))
        truth = Truth(names, self._chance, None, coefficients)
        table = Table.from_arrays(self, (*names, "class"), np.column_stack([points, label]), truth)
        return replace(table, credit=tr("Made to order: two classes of points in the plane."))

    def _spine(self, label: int, along: Floats) -> Floats:
        """Where a class lies before the blur, at positions `along` from 0 to 1."""
        side = 2 * label - 1
        if self.shape == "blobs":
            return np.tile([0.55 * side, 0.25 * side], (len(along), 1))
        if self.shape == "moons":
            angle = np.pi * along
            return np.column_stack([side * (1 - 2 * np.cos(angle)), side * (0.5 - 2 * np.sin(angle))])
        radius = 0.7 if label else 2.2
        return np.column_stack([radius * np.cos(2 * np.pi * along), radius * np.sin(2 * np.pi * along)])

    def _chance(self, points: Floats) -> Floats:
        """P(class 1 | x) by Bayes' rule, with each density averaged along its spine by the midpoint rule."""
        steps = 1 if self.shape == "blobs" else 200
        variance = max(self.spread, 1e-9) ** 2
        log_density = np.full((2, len(points)), -np.inf)
        for label in (0, 1):
            for across, up in self._spine(label, (np.arange(steps) + 0.5) / steps):
                checkpoint()
                exponent = -((points[:, 0] - across) ** 2 + (points[:, 1] - up) ** 2) / (2 * variance)
                log_density[label] = np.logaddexp(log_density[label], exponent)
        return _sigmoid(log_density[1] - log_density[0])


@dataclass(frozen=True)
class Decoy(Source):
    """y = 5.6(x1 + x2 + x3) + noise, beside an idle column with `correlation` to each of the three.

    Those have correlation −0.39 with one another, so the decoy is far more like their sum. Past a
    `correlation` of 0.22/3 the lasso's irrepresentable condition fails, and more rows do not help it.
    """

    rows: int = 300
    correlation: float = 0.23
    noise: float = 3.0
    seed: int = 0

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("correlation", self.correlation, -MAX_LIKENESS, MAX_LIKENESS)
        check_range("noise", self.noise, 0, _MAX_NOISE)

    @property
    def title(self) -> str:
        return tr("A decoy")

    def read(self) -> Table:
        names, weights = ("x1", "x2", "x3", "decoy"), np.array([5.6, 5.6, 5.6, 0.0])
        correlations = np.full((4, 4), -0.39)
        correlations[3, :] = correlations[:, 3] = self.correlation
        np.fill_diagonal(correlations, 1)
        fresh = _stream(self.seed, _FIRST_COLUMN).standard_normal((self.rows, 4))
        inputs = fresh @ np.linalg.cholesky(correlations).T
        y = inputs @ weights + self.noise * _stream(self.seed, _NOISE).standard_normal(self.rows)
        truth = Truth(
            names, lambda x: x @ weights, self.noise, dict(zip(names, weights.tolist(), strict=True))
        )
        table = Table.from_arrays(self, (*names, "y"), np.column_stack([inputs, y]), truth)
        credit = tr("Made to order: y depends on x1, x2 and x3. The decoy only resembles their sum.")
        return replace(table, credit=credit)


@dataclass(frozen=True)
class Categories(Source):
    """y = 2x + the effects of the first `relevant` of `columns` categories + noise.

    A relevant category's levels have effects at even steps from 0 to 3, in a random order.
    """

    rows: int = 150
    columns: int = 5
    relevant: int = 2
    levels: int = 3
    noise: float = 2.0
    seed: int = 0

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("levels", self.levels, 2, MAX_LEVELS, whole=True)
        check_range("columns", self.columns, 1, (MAX_COLUMNS - 1) // (self.levels - 1), whole=True)
        check_range("relevant", self.relevant, 0, self.columns, whole=True)
        check_range("noise", self.noise, 0, _MAX_NOISE)
        check_size(self.rows, self.columns * (self.levels - 1) + 2)

    @property
    def title(self) -> str:
        return tr("Categories")

    def read(self) -> Table:
        levels = tuple(string.ascii_uppercase[: self.levels])
        x = _stream(self.seed, _PLACES).standard_normal(self.rows)
        y = 2 * x + self.noise * _stream(self.seed, _NOISE).standard_normal(self.rows)
        columns, by_name, sizes = [Column("x", "number", x)], {"x": 2.0}, _stream(self.seed, _SIZES)
        for place in range(self.columns):
            checkpoint(place / self.columns)
            name, lots = f"c{place + 1}", _stream(self.seed, _FIRST_COLUMN + place).random_sample(self.rows)
            codes = (self.levels * lots).astype(np.intp)
            codes[0] = 0  # the true coefficients are measured against A, so it must occur
            effects = sizes.permutation(np.linspace(0, 3, self.levels)) * (place < self.relevant)
            effects -= effects[0]
            y += effects[codes]
            columns.append(Column(name, "category", codes.astype(float), levels))
            by_name |= {f"{name}={levels[code]}": float(effects[code]) for code in range(1, self.levels)}
        weights = np.array(list(by_name.values()))
        truth = Truth(tuple(by_name), lambda inputs: inputs @ weights, self.noise, by_name)
        message = tr("Made to order: y depends on x and on the first {relevant} of the {columns} categories.")
        credit = message.format(relevant=self.relevant, columns=self.columns)
        return Table((*columns, Column("y", "number", y)), self, credit=credit, target="y", truth=truth)


@dataclass(frozen=True)
class Counts(Source):
    """Poisson counts at the rate exp(1 + 0.8x), over exposures from 1/`exposure` to `exposure`.

    x is uniform from −2 to 2, as are the `irrelevant` columns beside it.
    """

    rows: int = 80
    irrelevant: int = 0
    exposure: float = 3.0
    seed: int = 0

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("irrelevant", self.irrelevant, 0, MAX_COLUMNS - 2, whole=True)
        check_range("exposure", self.exposure, 1, 1000)
        check_size(self.rows, self.irrelevant + 3)

    @property
    def title(self) -> str:
        return tr("Counts")

    def read(self) -> Table:
        names = ("x", *(f"z{place + 1}" for place in range(self.irrelevant)))
        inputs = np.empty((self.rows, len(names)), order="F")
        for place in range(len(names)):
            checkpoint(place / len(names))
            inputs[:, place] = _stream(self.seed, _FIRST_COLUMN + place).uniform(-2, 2, self.rows)
        offset = math.log(self.exposure) * _stream(self.seed, _SIZES).uniform(-1, 1, self.rows)
        truth = Truth(
            names, lambda x: np.exp(1 + 0.8 * x[:, 0]), None, {"x": 0.8}, intercept=1.0, counts=True
        )
        counts = _stream(self.seed, _NOISE).poisson(np.exp(offset) * truth.mean(inputs))
        values = np.column_stack([inputs, offset, counts])
        table = Table.from_arrays(self, (*names, "log_exposure", "count"), values, truth)
        credit = tr("Made to order: counts of events whose rate rises with x, over unequal exposures.")
        return replace(table, credit=credit, offset="log_exposure", loss="poisson")


@dataclass(frozen=True)
class Outliers(Source):
    """y = 1 + 2x + noise on −1 ≤ x ≤ 1, with up to `outliers` of the points past x = 0.4 far below it."""

    rows: int = 30
    outliers: int = 3
    distance: float = 5.0  # each lies 1 to 1.5 times as far below
    noise: float = 0.3
    seed: int = 0

    def __post_init__(self) -> None:
        _check_rows_and_seed(self.rows, self.seed)
        check_range("outliers", self.outliers, 0, MAX_ROWS, whole=True)
        check_range("distance", self.distance, 0, _MAX_NOISE)
        check_range("noise", self.noise, 0, _MAX_NOISE)

    @property
    def title(self) -> str:
        return tr("Outliers")

    def read(self) -> Table:
        x = _evenly_spread(self.rows)
        truth = Truth(
            ("x",), lambda inputs: 1 + 2 * inputs[:, 0], self.noise, {"x": 2.0}, 1.0, outliers=self._shifts
        )
        y = truth.mean(x) + self.noise * _stream(self.seed, _NOISE).standard_normal(self.rows)
        y += self._shifts(_stream(self.seed, _SIZES), x)
        table = Table.from_arrays(self, ("x", "y"), np.column_stack([x, y]), truth)
        credit = tr("Made to order: noisy samples of the line y = 1 + 2x, with {count} far below it.")
        return replace(table, credit=credit.format(count=len(self._rows(x))), loss="huber")

    def _rows(self, x: Floats) -> Indices:
        return np.flatnonzero(x > 0.4)[: self.outliers]  # near one end, where they tilt the line

    def _shifts(self, random: np.random.RandomState, x: Floats) -> Floats:
        shifts, rows = np.zeros(len(x)), self._rows(x)
        shifts[rows] = -self.distance * random.uniform(1, 1.5, len(rows))
        return shifts


def continued(source: Source, count: int) -> Table | None:
    """A generator's table with `count` more rows, new but under the same truth; if there may be so many."""
    if not isinstance(source, Sparse | Polynomial | TwoClass | Decoy | Categories | Counts | Outliers):
        return None
    try:
        return replace(source, rows=source.rows + count).read()
    except NormvizError:
        return None
