"""One small table, and ways to write and read it."""

import csv
import io

import numpy as np

from normviz._data.dataset import Selection, prepare
from normviz._data.reading import Reading
from normviz._data.sources import Pasted

NAMES = ["area", "age", "price"]
ROWS = [
    [117.5, 6.25, 1853.75],
    [83.0, -8.5, 745.5],
    [99.25, 5.0, 12678.25],
    [121.75, -14.5, 709.0],
    [81.5, 0.75, 363.5],
    [64.0, -5.25, 2675.25],
    [77.25, 20.0, 865.75],
]
PEOPLE = ["Anna", "Bob", "Cara", "Dan", "Eve", "Min", "Max"]
LABELLED = [[person, *row] for person, row in zip(PEOPLE, ROWS, strict=True)]


def as_text(rows, separator=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **{"lineterminator": "\n", **options}).writerows(rows)
    return out.getvalue()


def read(text, **reading):
    return Pasted(text, Reading(**reading)).read()


def prepared(text, selection=None, **reading):
    return prepare(read(text, **reading), selection or Selection())


def assert_is_the_table(data, names=NAMES):
    np.testing.assert_array_equal(np.column_stack([data.X, data.y]), ROWS)
    assert list(data.names) == names[:-1]


def mentions(data, *phrases):
    return any(all(phrase in notice for phrase in phrases) for notice in data.notices)
