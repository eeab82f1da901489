"""Random tables, written in random dialects, come back as they were."""

import csv

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from normviz._data.sources import File
from tests.data.tables import as_text

NAMES = ["area", "floor space", "a,b", "x;y", 'the "best"', "größe", "面积", "age<30", "=1+1", "p (%)", "w_2"]
LEVELS = ["None", "red", "dark blue", "a, b", "x;y", 'say "hi"', "Zürich", "北京"]


@st.composite
def dialects(draw):
    separator = draw(st.sampled_from(",;\t| "))
    decimal = draw(st.sampled_from(".,"))
    return {
        "separator": separator,
        "decimal": decimal,
        "group": draw(st.sampled_from(["", "", "," if decimal == "." else ".", "\u00a0", "'"])),
        "quoting": draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        "line_end": draw(st.sampled_from(["\n", "\r\n", "\r"])),
        "encoding": draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])),
        "missing": draw(st.sampled_from(["NA", "?", "#N/A", "n/a"] + [""] * (separator != " "))),
        "title": draw(st.booleans()),
        "row_labels": draw(st.booleans()),
        "total": draw(st.booleans()),
    }


def random_column(random, rows, kind, dialect):
    """The cells as written, and what they mean."""
    if kind == "category":
        levels = random.choice(LEVELS, 2, replace=False).tolist()
        meant = [levels[n % 2] for n in random.permutation(rows)]
        return list(meant), meant
    places = 0 if kind == "whole" else random.choice([1, 2, 4])
    meant = (random.standard_normal(rows) * 10.0 ** random.randint(1, 7)).round(places).tolist()
    marks = str.maketrans({",": dialect["group"], ".": dialect["decimal"]})
    form = {"money": "${}", "share": "{}%"}.get(kind, "{}")
    cells = [form.format(f"{value:,.{places}f}".translate(marks)) for value in meant]
    if random.rand() < 0.3:
        gap = random.randint(rows)
        cells[gap], meant[gap] = dialect["missing"], np.nan
    return cells, meant


@settings(max_examples=400)
@given(
    dialect=dialects(),
    names=st.lists(st.sampled_from(NAMES), min_size=2, max_size=6, unique=True),
    rows=st.integers(6, 30),
    seed=st.integers(0, 10**6),
)
def test_round_trip(tmp_path_factory, dialect, names, rows, seed):
    random = np.random.RandomState(seed)
    # The last column has fractions, since whole numbers alone cannot show the decimal mark.
    kinds = [*random.choice(["whole", "real", "money", "share", "category"], len(names) - 1), "real"]
    written, meant = zip(*(random_column(random, rows, kind, dialect) for kind in kinds), strict=True)
    lines = [names, *map(list, zip(*written, strict=True))]
    kept = [n for n in range(rows) if any(cell not in ("", "NA") for cell in lines[n + 1])]
    if dialect["total"]:
        lines.append(["Total", *["1"] * (len(names) - 1)])
    if dialect["row_labels"]:
        labels = ["who", *(f"case {n}" for n in range(rows)), "Total"]
        lines = [[label, *line] for label, line in zip(labels, lines, strict=False)]
        kept = list(range(rows))
    if dialect["title"]:
        lines = [["Survey of 2024"], [], *lines]
    text = as_text(
        lines, dialect["separator"], quoting=dialect["quoting"], lineterminator=dialect["line_end"]
    )
    path = tmp_path_factory.getbasetemp() / "dialect.txt"
    path.write_bytes(text.encode(dialect["encoding"]))

    table = File(path).read()

    assert list(table.names) == ["who"] * dialect["row_labels"] + names, text
    for column, kind, values in zip(table.columns[-len(names) :], kinds, meant, strict=True):
        values = [values[n] for n in kept]
        if kind == "category":
            assert [column.cell(n) for n in range(table.rows)] == values, text
        else:
            np.testing.assert_array_equal(column.values, values, text)
