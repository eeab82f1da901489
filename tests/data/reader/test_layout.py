"""Where the table starts and ends, and how its cells are separated."""

import numpy as np
import pytest

from normviz._base.errors import NormvizError
from normviz._data.dataset import Selection
from normviz._data.reader import parsing
from tests.data.tables import LABELLED, NAMES, ROWS, as_text, assert_is_the_table, mentions, prepared, read

HEAD, BODY = as_text([NAMES]), as_text(ROWS)
PLAIN = HEAD + BODY
NAMED = as_text([["name", *NAMES], *LABELLED])
SUMS = as_text([np.sum(ROWS, axis=0).tolist()])
SPACED = as_text(ROWS, " ")

# Each of these holds the same table. Beside it stands what a notice must say.
FORMS = {
    "title": ("House prices\n" + PLAIN, "row 2"),
    "padded title": ("House prices,,\n,,\n" + PLAIN, "row 3"),
    "title with commas": ("Prices, ages, areas\n\n" + PLAIN, "row 3"),
    "title with more commas than the table": ("Houses, flats, barns, sheds, huts\n" + PLAIN, "row 2"),
    "title with a quotation mark": ('The 5" survey\n' + PLAIN, "row 2"),
    "long preamble": ("A note\n" * 150 + PLAIN, "row 151"),
    "export details": ("Exported:,2024-01-02\nRows:,7\n" + PLAIN, "row 3"),
    "details that look like data": ("Year,2024,1\nWave,3,2\n\n" + PLAIN, "row 4"),
    "comments": ("# made by, hand, today\n# version 2\n" + PLAIN, "row 3"),
    "group labels": ("Size,,Money\n" + PLAIN, "row 2"),
    "repeated group labels": ("House,House,Sale\n" + PLAIN, "row 2"),
    "units": (HEAD + "m2,years,EUR\n" + BODY, "Row 2"),
    "units in brackets": (HEAD + "(m²),,($)\n" + BODY, "Row 2"),
    "descriptions": (HEAD + "Floor area,Age of the house,Sale price\n" + BODY, "Row 2"),
    "blank row below the header": (HEAD + "\n" + BODY, ""),
    "blank rows among the data": (HEAD + as_text(ROWS[:3]) + "\n,,\n  \n" + as_text(ROWS[3:]), "row 5, 6, 7"),
    "blank rows at the end": (PLAIN + ",,\n\n\n", ""),
    "labelled total": (NAMED + "Total," + SUMS, "row 9"),
    "Chinese total": (NAMED + "合计," + SUMS, "row 9"),
    "total with a label of its own": (NAMED + "All houses," + SUMS, "row 9"),
    "unlabelled total": (PLAIN + SUMS, "row 9"),
    "total of one column": (PLAIN + ",,19891\n", "row 9"),
    "total labelled in a numeric column": (PLAIN + "TOTAL:,3.75,19891\n", "row 9"),
    "total at the top": (as_text([["name", *NAMES]]) + "Total," + SUMS + as_text(LABELLED), "row 2"),
    "subtotal": (
        as_text([["name", *NAMES], *LABELLED[:2], ["North total", 200.5, -2.25, 2599.25], *LABELLED[2:]]),
        "row 4",
    ),
    "summary block": (NAMED + "\nMean,92,0.5,2841\nSD,21,11,4400\nMax,121,20,12678\n", "row 10, 11, 12"),
    "footnotes": (
        PLAIN + "\nSource: city office\nPrices in euros, rounded, provisional, net\n",
        "row 10, 11",
    ),
    "header repeated": (HEAD + as_text(ROWS[:3]) + HEAD + as_text(ROWS[3:]), "row 5"),
    "header repeated after a gap": (HEAD + as_text(ROWS[:2]) + "\n" + HEAD + as_text(ROWS[2:]), "row 5"),
    "empty columns around": (as_text([["", *row, "", ""] for row in [NAMES, *ROWS]]), ""),
    "separator after each data row": (HEAD + BODY.replace("\n", ",\n"), ""),
    "separator after the header": (HEAD.replace("\n", ",\n") + BODY, ""),
    "jottings beside": (as_text([[*NAMES, "", ""], [*ROWS[0], "mean", 92.1], *ROWS[1:]]), "V5"),
    "hint for Excel": ("sep=;\n" + PLAIN.replace(",", ";"), ";"),
    "code fence": ("```csv\n" + PLAIN + "```\n", "row 10"),
    "pandas' index": (as_text([["", *NAMES], *([n, *row] for n, row in enumerate(ROWS))]), "row labels"),
    "shuffled index": (
        as_text([["", *NAMES], *([n * 5 % 7, *row] for n, row in enumerate(ROWS))]),
        "row labels",
    ),
    "id column": (as_text([["ID", *NAMES], *([n + 101, *row] for n, row in enumerate(ROWS))]), "“ID”"),
    "R's short header": (HEAD + as_text([n + 1, *row] for n, row in enumerate(ROWS)), "one name short"),
    "R's short header over names": (HEAD + as_text(LABELLED), "one name short"),
    "tabs": (PLAIN.replace(",", "\t"), ""),
    "bars": (PLAIN.replace(",", "|"), "|"),
    "full-width commas": (PLAIN.replace(",", "，"), "，"),
    "spaces after commas": (PLAIN.replace(",", ", "), ""),
    "aligned columns": (
        "".join("".join(f"{c:>10}" for c in row) + " \n" for row in [NAMES, *ROWS]),
        "spaces",
    ),
    "spaces and tabs": ("area age\tprice\n" + SPACED.replace(" ", " \t", 5), "spaces"),
    "spaces and decimal commas": ("area age price\n" + SPACED.replace(".", ","), "decimal"),
    "spaces under a title": ("House prices in the year 2024\narea age price\n" + SPACED, "row 2"),
    "NumPy's savetxt": ("# area age price\n" + SPACED, "spaces"),
    "NumPy's savetxt with commas": ("# " + PLAIN, ""),
    "Markdown": ("".join(f"| {' | '.join(map(str, r))} |\n" for r in [NAMES, ["---"] * 3, *ROWS]), "Row 2"),
    "old Mac line ends": (PLAIN.replace("\n", "\r"), ""),
    "doubled carriage returns": (PLAIN.replace("\n", "\r\r\n"), ""),
    "no last line end": (PLAIN.rstrip(), ""),
    "padded names": (' area ,"age\n", price\u00a0\n' + BODY, ""),
}


@pytest.mark.parametrize("form", FORMS)
def test_same_table(form):
    text, notice = FORMS[form]
    data = prepared(text)
    assert_is_the_table(data)
    assert mentions(data, notice)


@pytest.mark.parametrize("form", FORMS)
def test_the_resolved_guesses_read_it_the_same_way(form):
    text = FORMS[form][0]
    assert_is_the_table(prepared(text, **vars(read(text).reading)))


def test_a_clean_table_needs_no_notice():
    assert read(PLAIN).notices == ()
    assert prepared(PLAIN, Selection("price")).notices == ()


@pytest.mark.parametrize(
    "text", [BODY, SPACED, "House prices\n" + BODY, BODY.replace(",", ";").replace(".", ",")]
)
def test_no_header(text):
    data = prepared(text)
    assert_is_the_table(data, ["V1", "V2", "V3"])
    assert mentions(data, "no header")


@pytest.mark.parametrize("first", ["Anna,1,2", "Anna,?,2", "Anna,NA,NA", "1,2,3", "2024-01-05,1,2"])
def test_a_first_row_of_data_is_not_taken_for_names(first):
    label = first.split(",")[0].replace("Anna", "Bob")
    table = read(f"{first}\n{label},4,7\n{label},5,9\n{label},8,1\n")
    assert (table.rows, table.reading.header_row) == (4, 0)


@pytest.mark.parametrize("names", ["0,1,2", "0,1,price", "2019,2020,2021", "400,410,y", "x,2020,y", "NA,n,y"])
def test_numbers_as_names(names):
    assert_is_the_table(prepared(names + "\n" + BODY), names.split(","))


def test_names_and_years():
    assert read("country,2019,2020\nChad,1.5,2\nPeru,3,4.5\nFiji,2,2\n").names == ("country", "2019", "2020")


def test_tables_of_words():
    body = "red,yes\nblue,no\nred,no\nblue,yes\n"
    assert read("colour,sold\n" + body).names == ("colour", "sold")
    assert read(body).rows == 4
    assert read("who,sold\nAnn,yes\nBo,no\n\nCy,no\nDi,yes\n").rows == 4


def test_empty_and_repeated_names():
    table = read("a,,a,a (2),b\n1.5,2,3,4,5\n2.5,7,1,8,2\n0.5,1,4,1,5\n")
    assert table.names == ("a", "V2", "a (3)", "a (2)", "b")
    assert mentions(table, "V2", "a (3)")


def test_overrides():
    assert read(PLAIN, header_row=0).rows == 8
    assert read("a,b\n10,20\n1,2\n3,4\n", header_row=2).names == ("10", "20")
    assert read("a:b\n1:2\n3:4\n", separator=":").names == ("a", "b")
    with pytest.raises(NormvizError, match="Row 99"):
        read(PLAIN, header_row=99)


@pytest.mark.parametrize("last", ["Max", "Total Recall", "SD", "all"])
def test_a_last_row_with_a_suggestive_name_is_kept(last):
    assert_is_the_table(prepared(NAMED.replace("Max", last)))


def test_a_category_called_average_is_kept():
    rows = zip(["average", "good", "good", "poor", "good", "poor", "average"], ROWS, strict=True)
    assert read(as_text([["state", *NAMES], *([state, *row] for state, row in rows)])).rows == 7


def test_a_stray_word_in_the_first_row_is_not_a_header():
    with pytest.raises(NormvizError, match="row 2 has “oops”"):
        prepared("kind,y\na,oops\nb,2\na,3\nb,5\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD, "no rows"),
        (",,\n,,\n", "empty"),
        (" \n\n", "empty"),
        (PLAIN + "1,2,3,4\n" + BODY, "Row 9 has more cells"),
        (HEAD + BODY.replace(".", ","), "Row 2 has more cells"),
        (PLAIN + '"1,2,3\n4,5,6\n', "row 9 is never closed"),
        ("floor area age price\n" + SPACED, "4 names"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(NormvizError, match=cause):
        read(text)


def test_short_rows():
    assert mentions(prepared(HEAD + "1,2\n" + BODY), "Too few cells", "row 2")
    # With spaces there is no telling which cell is missing, so none of the row may be used.
    data = prepared("area age price\n1 2\n" + SPACED, Selection("age", drop=("price",)))
    assert len(data.y) == 7


def test_rows_swallowed_by_stray_quotes_are_reported():
    assert mentions(read(NAMED.replace("Bob", '"Bob').replace("Dan", '"Dan')), "row 3", "quotation mark")


def test_rows_are_numbered_as_lines_of_the_file():
    text = "Title\n\n" + NAMED.replace("Bob", '"Bob\nRay"').replace("709.0", "n0ne")
    with pytest.raises(NormvizError, match="row 8 has “n0ne”"):
        prepared(text)


@pytest.mark.parametrize("chunk_rows", [1, 2, 7])
def test_the_size_of_chunks_changes_nothing(monkeypatch, chunk_rows):
    monkeypatch.setattr(parsing, "_MOST_CHUNK_ROWS", chunk_rows)
    assert_is_the_table(prepared(NAMED.replace("Bob", '"B\no\nb"').replace("2675.25", '"2,675.25"')))
    assert read(PLAIN + "1,2,3,,,\n" + BODY).rows == 15
    for long_row in ("1,2,3,4", "1,2,3,,5", '1,2,"3\n",4', '1",2,3",4', '"1,0",2,3,4'):
        with pytest.raises(NormvizError, match="Row 9 has more cells"):
            read(f"{PLAIN}{long_row}\n{BODY}")
