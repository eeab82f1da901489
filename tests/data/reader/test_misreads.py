"""Kinds of table that were once read wrongly without a word."""

import io

import numpy as np
import openpyxl
import pytest

import normviz
from normviz import NormvizError
from tests.data.tables import mentions, prepared, read

BODY = "".join(f"{n}.5,{n * n},{n % 3}.25,{7 - n},{n % 4}.5\n" for n in range(8))


def with_y(cells):
    return "x,y\n" + "".join(f'"{cell}",{place}.5\n' for place, cell in enumerate(cells))


def workbook(path, rows, *merges):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("pre,,post,,y\na,b,a,b,\n", "pre a|pre b|post a|post b|y"),
        ("pre,,post,,\na,b,a,b,y\n", "pre a|pre b|post a|post b|y"),
        ("pre,pre,post,post,y\na,b,a,b,y\n", "pre a|pre b|post a|post b|y"),
        ("A trial\n\n,pre,,post,\ny,a,b,a,b\n", "y|pre a|pre b|post a|post b"),
        (",2019,,2020,\ny,a,b,a,b\n", "y|2019 a|2019 b|2020 a|2020 b"),
        ("pre,,post,,y\na,b,a,b,\nkg,cm,kg,cm,kg\n", "pre a|pre b|post a|post b|y"),
        ("L,,,,y\npre,,post,,\na,b,a,b,\n", "L pre a|pre b|post a|post b|y"),
        # One row that names every column is enough, and a title is no group.
        ("pre,,post,,\na,b,c,d,y\n", "a|b|c|d|y"),
        ("A trial,,,,\n,b,c,d,y\n", "V1|b|c|d|y"),
        ("a,b,c,a,y\nkg,cm,s,g,m\n", "a|b|c|a (2)|y"),
    ],
)
def test_the_rows_of_a_header_are_joined(header, names):
    table = read(header + BODY)
    assert table.names == tuple(names.split("|"))
    values = np.column_stack([column.values for column in table.columns])
    np.testing.assert_array_equal(values, np.loadtxt(io.StringIO(BODY), delimiter=","))


def test_a_merged_label_reaches_just_its_own_columns(tmp_path):
    rows = [
        ["pre", None, None, "post", "y"],
        ["a", "b", "age", "a"],
        *np.loadtxt(io.StringIO(BODY), delimiter=",").tolist(),
    ]
    data = normviz.load(workbook(tmp_path / "t.xlsx", rows, "A1:B1", "E1:E2"), target="y")
    assert data.names == ("pre a", "pre b", "age", "post a") and mentions(data, "rows 1 to 2 were joined")


@pytest.mark.parametrize(
    "codes",
    [
        ("1A", "2A", "3A"),
        ("3G", "4G", "5G"),
        ("1 B", "2 B", "7 B"),
        ("1班", "2班", "3班"),
        ("1BR", "2BR", "3BR"),
    ],
)
def test_a_few_recurring_codes_are_categories(codes):
    assert prepared(with_y(codes * 4)).names == tuple(f"x={code}" for code in codes[1:])


@pytest.mark.parametrize(
    "cells", [["5mg", "10mg", "20mg"] * 4, ["5 tabs", "10 tabs", "20 tabs"] * 4, ["5A", "10A", "20A", "7A"]]
)
def test_a_unit_is_still_a_unit(cells):
    assert prepared(with_y(cells)).X[:3, 0].tolist() == [5, 10, 20]


@pytest.mark.parametrize(
    "cells",
    [
        ["3.5", "4.25", "7", "9.5", *["<3.0"] * 4],
        ["3.5", "4.5", *["< LOD"] * 9],
        [*"456789", *["≥10"] * 5],
        [*["0.5", "1.5"] * 4, *["<0.5", ">2"] * 3],
    ],
)
def test_values_beyond_a_limit_are_refused_with_their_rows(cells):
    row = next(place for place, cell in enumerate(cells, 2) if not cell[0].isdigit())
    with pytest.raises(NormvizError, match=f"row {row} has"):
        prepared(with_y(cells))
    assert prepared(with_y(cells), numeric="x").X.ravel().tolist() == list(map(float, cells[: row - 2]))


def test_bands_are_still_categories():
    assert prepared(with_y(["<1", "1", "2", ">2"] * 4)).X.shape == (16, 3)


@pytest.mark.parametrize("cells", [[1, 0, 0, True, False], [True, False, False, True, 0]])
def test_true_and_false_among_ones_and_zeros_are_those(cells, tmp_path):
    in_workbook = normviz.load(
        workbook(tmp_path / "t.xlsx", [["x", "y"], *zip(cells, range(5), strict=True)])
    )
    for data in (in_workbook, prepared(with_y(cells))):
        assert data.names == ("x",) and data.X.ravel().tolist() == [1, 0, 0, 1, 0]
    with pytest.raises(NormvizError, match="True"):
        prepared(with_y([2.5, 1, 7, True, 0]))


def test_hidden_rows_count_and_a_percentage_cell_keeps_its_value(tmp_path):
    book = openpyxl.load_workbook(
        workbook(tmp_path / "t.xlsx", [["x", "y"], [0.12, 1], [0.5, 4], [0.25, 2.5]])
    )
    book.active["A2"].number_format, book.active.row_dimensions[3].hidden = "0%", True
    book.save(tmp_path / "t.xlsx")
    assert normviz.load(tmp_path / "t.xlsx").X.ravel().tolist() == [0.12, 0.5, 0.25]


@pytest.mark.parametrize(
    "text",
    [
        "1 1:0.5 3:2\n-1 2:1e-3\n+1\n",
        "# made by hand\n2.5 qid:1 1:1 2:1 # a\n0 qid:1 2:1\n",
        "1,3\t10:1\t25:1\n2\t7:1\n",
    ],
)
def test_sparse_pairs_are_refused(text):
    with pytest.raises(NormvizError, match="index:value pairs"):
        read(text)


def test_times_are_no_sparse_pairs():
    assert [each.kind for each in read("1.5 9:30 17:05\n2.5 8:15 16:40\n0.5 7:10 12:00\n").columns] == [
        "number",
        "date",
        "date",
    ]
