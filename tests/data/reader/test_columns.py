"""What each column is taken for."""

from math import nan

import numpy as np
import pytest

from normviz._base.errors import NormvizError
from normviz._data.dataset import Selection, prepare
from normviz._data.reader import parsing
from tests.data.tables import as_text, mentions, read


def table_of(cells, separator="\t", **reading):
    return read(as_text([["a", "y"], *([cell, n % 3] for n, cell in enumerate(cells))], separator), **reading)


def column_of(cells, **reading):
    return table_of(cells, **reading).columns[0]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,5", "12", "1.000.000"], [1234.5, 12, 1e6]),
        (["1 234,5", "2\u00a0000", "3\u202f000"], [1234.5, 2000, 3000]),
        (["1'234.5", "2’000", "7"], [1234.5, 2000, 7]),
        (["12,34,567", "1,000", "5"], [1234567, 1000, 5]),
        (["1,5e3", ",5", "-2,5E-01"], [1500, 0.5, -0.25]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["$1,200.50", "-$3", "($4.00)", "$(5)", "$-6", "7", " $ -   "], [1200.5, -3, -4, -5, -6, 7, 0]),
        (["12,50 €", "1.000,00 €", "-3 €"], [12.5, 1000, -3]),
        (["¥300", "￥1,200", "¥5"], [300, 1200, 5]),
        (["CHF 12.50", "CHF 3", "CHF -1"], [12.5, 3, -1]),
        (["−1.5", "2.5-", "(3)", "+4", "１２．５", "'7", "8."], [-1.5, -2.5, -3, 4, 12.5, 7, 8]),
        (["12 kg", "7.5kg", "3 kg"], [12, 7.5, 3]),
        (["12 g", "7.5g", "3 g"], [12, 7.5, 3]),
        (["12 mmol/L", "7.5 mmol/L", "3 mmol/L"], [12, 7.5, 3]),
        (["12岁", "7岁", "3岁"], [12, 7, 3]),
        (["12 m2", "7.5 m2", "3 m2"], [12, 7.5, 3]),
        (["0.1", "0.30000000000000004", "1e-300"], [0.1, 0.1 + 0.2, 1e-300]),
        (["1", "99999999999999999999999", ""], [1, 1e23, nan]),
        (["0.00000000000000000012", "0.000001234567890123456", "1"], [1.2e-19, 1.234567890123456e-6, 1]),
        (["0,00000000000000000012", "0,000001234567890123456", "1"], [1.2e-19, 1.234567890123456e-6, 1]),
        (["00000000000000000012", "9007199254740991", "-0"], [12, 2**53 - 1, 0]),
    ],
)
def test_numbers(cells, values):
    column = column_of(cells)
    assert column.kind == "number"
    np.testing.assert_allclose(column.values, values, rtol=1e-15)


@pytest.mark.parametrize(
    "gap",
    [
        "",
        "NA",
        "n/a",
        "N/A",
        "NaN",
        "null",
        "NULL",
        "None",
        "?",
        "-",
        "—",
        ".",
        "#N/A",
        "#DIV/0!",
        "#VALUE!",
        "#NAME?",
        "#REF!",
        "#NV",
        "Err:502",
        "missing",
        "<NA>",
    ],
)
def test_missing_numbers(gap):
    np.testing.assert_array_equal(column_of(["1.5", gap, "3", "4"]).values, [1.5, nan, 3, 4])


@pytest.mark.parametrize(
    ("cells", "separator", "first"),
    [
        (["1,234", "2,500", "3,100"], ";", 1.234),
        (["1,234", "2,500", "987"], ";", 1234),
        (["1,234", "2,500", "3,100"], ",", 1234),
        (["1,234", "2,500", "3,100"], "\t", 1234),
        (["1.234", "2.500", "987"], ";", 1234),
        (["1.234", "2.500", "3.100"], ";", 1.234),
    ],
)
def test_an_ambiguous_mark_is_reported_and_can_be_set(cells, separator, first):
    table = table_of(cells, separator)
    assert table.columns[0].values[0] == first
    assert mentions(table, cells[0], "two ways")
    assert column_of(cells, separator=separator, decimal=cells[0][1]).values[0] == 1.234


def test_a_decimal_comma_far_down_settles_the_rows_above():
    assert list(column_of(["1.234"] * 400 + ["2,5"], separator=";").values[[0, -1]]) == [1234, 2.5]


def test_columns_with_different_marks():
    table = read("a;b;c\n1,5;1.25;2,5\n2,5;2.5;1,0\n")
    assert [column.values[0] for column in table.columns] == [1.5, 1.25, 2.5]
    assert mentions(table, "other decimal mark", "“b”")


def test_a_given_decimal_mark_is_not_overruled():
    assert column_of(["1,5", "2,25", "3,5"], decimal=".").kind == "mixed"


@pytest.mark.parametrize("stray", ["oops", "about 3", "1O", "<5", "5k", "10²", "1,5", "inf", "12%", "1.2.3"])
def test_a_stray_is_reported_with_its_row(stray):
    cells = [str(n + 0.5) for n in range(300)]
    cells[250] = stray
    table = table_of(cells)
    assert table.columns[0].cell(250) == stray
    with pytest.raises(NormvizError, match=f"“a”.* row 252 has “{stray}”"):
        prepare(table, Selection())
    cured = prepare(table_of(cells, numeric=["A "]), Selection())
    assert len(cured.y) == 299
    assert mentions(cured, "row 252")


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "three", "2", "1", "3"],
        ["$1", "$2.50", "€3", "$4"],
        [f"{n} {'kg' if n % 4 else 'g'}" for n in range(1, 40)],
        [f"{n}.5" if n % 3 == 0 else "<LOD" for n in range(60)],
    ],
)
def test_mixed(cells):
    assert column_of(cells).kind == "mixed"


def test_dropping_a_faulty_column_cures_it():
    table = read("a,b,y\n1,2,3\noops,4,1\n2,1,5\n7,7,2\n")
    assert prepare(table, Selection(drop=("a",))).names == ("b",)


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["Male", " male", "Female ", "Male", "MALE.", "Female"], ("Female", "Male")),
        (["None", "Spray", "NA", "?"], ("None", "Spray")),
        (["Zürich", "Zu\u0308rich", "Bern"], ("Bern", "Zürich")),
        (["AA", "Aa", "aa"], ("AA", "Aa", "aa")),
        (["Adelie"] * 30 + ["ADELIE"], ("Adelie",)),
        (["+", "-"], ("+", "-")),
        (["Na", "K"], ("K", "Na")),
        (["TRUE", "FALSE"], ("FALSE", "TRUE")),
        (["0", "1", "2", "3+"], ("0", "1", "2", "3+")),
        (["1st", "2nd", "3rd"], ("1st", "2nd", "3rd")),
        (["18-25", "26-35"], ("18-25", "26-35")),
        (["May", "June"], ("June", "May")),
        (["男", "女"], ("女", "男")),
    ],
)
def test_categories(cells, levels):
    column = column_of(cells * 4)
    assert (column.kind, column.levels) == ("category", levels)


def test_merged_spellings_are_reported():
    assert mentions(table_of(["Male", "male", "Female", "Male", "Female"]), "male → Male")


def test_numbers_made_categorical_sort_by_size_and_keep_their_spelling():
    assert column_of(["10", "02", "4", "10"], categorical="a").levels == ("02", "4", "10")


@pytest.mark.parametrize(
    "form",
    [
        "2024-01-{}",
        "{}/01/2024",
        "{}.01.24",
        "{} Jan 2024",
        "Jan {}, 2024",
        "{}-Mar",
        "2024年1月{}日",
        "2024-01-{}T10:00:00Z",
        "9:{} AM",
        "20{}-03",
    ],
)
def test_dates(form):
    table = table_of([form.format(day) for day in (11, 12, 12, 11, 13, 11)])
    assert table.columns[0].kind == "date"


@pytest.mark.parametrize(
    "cells",
    [
        [f"S{n}" for n in range(12)],
        [f"person {n}" for n in [*range(2000), 5, 6]],
        [f"PC {n}" if n % 3 == 0 else str(1000 + n) for n in range(90)],
        ["check this", *[""] * 10, "late"],
    ],
)
def test_labels(cells):
    assert column_of(cells).kind == "label"


def test_a_label_can_be_made_a_category_and_an_id_a_number():
    text = "id,who,y\n1,a,3\n2,b,1\n3,c,5\n"
    assert prepare(read(text, categorical=["who"], numeric=["id"]), Selection()).names == (
        "id",
        "who=b",
        "who=c",
    )
    assert prepare(read(text), Selection(include=("id",))).names == ("id",)


def test_a_counting_column_with_a_name_of_its_own_is_a_feature():
    assert read("x,year,y\n1,2001,3\n2,2002,1\n3,2003,5\n").left_out == ()


@pytest.mark.parametrize("chunk_rows", [7, 1000])
@pytest.mark.parametrize(
    "levels",
    [
        ["department-a", "department-b", "apartments-a", "departme"],
        ["x" * 14, "x" * 15, "x" * 16],
        ["north", "Agricultural and forestry", "Agricultural and fishing"],
        ["北京", "内蒙古自治区", "内蒙古自治州"],
    ],
)
def test_levels_are_read_whole_whatever_their_length(monkeypatch, levels, chunk_rows):
    monkeypatch.setattr(parsing, "_MOST_CHUNK_ROWS", chunk_rows)
    cells = [levels[0]] * 250 + [*levels, ""] * 30
    column = column_of(cells)
    assert column.levels == tuple(sorted(levels))
    assert [column.cell(row) for row in range(len(cells))] == cells


@pytest.mark.parametrize("levels", [("FALSE", "TRUE"), ("false", "true")])
def test_truth_values_keep_their_spelling_wherever_they_begin(levels):
    assert column_of(["NA"] * 250 + [*levels] * 5).levels == levels


def test_a_full_stop_can_separate_whole_numbers_of_any_size():
    column = read(f"a.y\n1.2\n{10**23}.3\n4.5\n", separator=".").columns[0]
    assert column.values.tolist() == [1, 1e23, 4]
