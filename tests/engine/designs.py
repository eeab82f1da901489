"""Seeded data sets of every awkward kind."""

import numpy as np


def _plain(random, rows, columns):
    return random.randn(rows, columns)


def _correlated(random, rows, columns):
    return random.randn(rows, 1) + 10.0 ** -random.randint(0, 5) * random.randn(rows, columns)


def _copies(random, rows, columns):
    """Some columns again, negated or in other units."""
    X = random.randn(rows, (columns + 1) // 2)[:, random.randint((columns + 1) // 2, size=columns)]
    return X * random.choice([1, 1, -1, 1.8], columns) + random.choice([0, 0, 32], columns)


def _constants(random, rows, columns):
    return np.where(
        random.rand(columns) < 0.4, random.choice([0, 0.1, 1e9], columns), _plain(random, rows, columns)
    )


def _tied(random, rows, columns):
    return 1.0 * (random.rand(rows, columns) < random.choice([0.15, 0.5]))


def _dummies(random, rows, columns):
    """Every level of a category, so the columns add up to a constant."""
    return np.eye(columns)[random.permutation(rows) % columns]


def _dependent(random, rows, columns):
    rank = max(1, columns // 2)
    return 1.0 * random.randint(-3, 4, (rows, rank)) @ random.randint(-1, 2, (rank, columns))


def _powers(random, rows, columns):
    return random.rand(rows, 1) ** np.arange(1, columns + 1)


def _scaled(random, rows, columns):
    offsets = random.choice([0, 1, 1e3, 1e6], columns)
    return (random.randn(rows, columns) + offsets) * 10.0 ** random.randint(-4, 5, columns)


def _outliers(random, rows, columns):
    return random.standard_cauchy((rows, columns))


KINDS = {
    make.__name__[1:]: make
    for make in (
        _plain,
        _correlated,
        _copies,
        _constants,
        _tied,
        _dummies,
        _dependent,
        _powers,
        _scaled,
        _outliers,
    )
}


def design(kind, rows, columns, loss, seed):
    """X and y. Whole-numbered columns get a whole-numbered target, which makes ties likely."""
    random = np.random.RandomState(seed)
    X = KINDS[kind](random, rows, columns)
    spreads = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    signal = (X - X.mean(axis=0)) / spreads @ (random.randn(columns) * (random.rand(columns) < 0.6))
    y = signal + random.choice([0, 0.3, 1, 3]) * random.randn(rows)
    if loss in ("squared", "huber"):
        return X, np.round(y) if (X % 1 == 0).all() else y + 5
    if loss == "poisson":
        y = 1.0 * random.poisson(np.exp(np.clip(y / 2, -4, 4)))
        y[0] += not y.any()
        return X, y
    y = 1.0 * (y > 0)
    if y.min() == y.max():
        y[0] = 1 - y[0]
    return X, y
