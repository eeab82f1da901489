"""Whole files: the saved forms of one table, encodings, workbooks, and files that are no tables."""

import datetime
import gzip
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from normviz._api.loading import load
from normviz._base.errors import NormvizError
from normviz._base.progress import Cancelled, supervised
from normviz._base.resources import resource
from normviz._data.reading import Reading
from normviz._data.sources import File
from tests.data.tables import NAMES, ROWS, as_text, assert_is_the_table, mentions

FIXTURES = Path(__file__).parents[2] / "fixtures"
EXPECTED = json.loads((FIXTURES / "tables" / "expected.json").read_text(encoding="utf-8"))
PLAIN = as_text([NAMES, *ROWS])


def saved(folder, data, name="table.csv"):
    (folder / name).write_bytes(data)
    return folder / name


def workbook(path, **sheets):
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if not pd.isna(cell):
                        sheet.write(down, across, cell)
        book.save(path)
    else:
        with pd.ExcelWriter(path, engine="odf" if path.suffix == ".ods" else "openpyxl") as writer:
            for name, rows in sheets.items():
                pd.DataFrame(map(pd.Series, rows), dtype=object).to_excel(
                    writer, sheet_name=name, header=False, index=False
                )
    return path


def rewritten(path, member, change):
    """A copy of a zipped workbook with one member changed."""
    copy = path.with_stem("changed")
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return copy


@pytest.mark.parametrize("name", EXPECTED)
def test_saved_forms(name):
    table = File(FIXTURES / "tables" / name).read()
    numeric = [c for c in table.columns if c.kind == "number" and c.name not in table.left_out]
    expected = EXPECTED[name]
    np.testing.assert_array_equal(
        np.column_stack([c.values for c in numeric]), np.array(expected["rows"], float)
    )
    assert [c.name for c in numeric] == (expected["numeric_columns"] or ["V1", "V2", "V3", "V4"])


@pytest.mark.parametrize(
    "case",
    [c for c in json.loads((FIXTURES / "hard" / "expected.json").read_text()) if c.get("coefficients")],
    ids=lambda case: case["file"],
)
def test_hard_cases_give_their_published_predictions(case):
    data = load(FIXTURES / "hard" / case["file"])
    assert data.names == tuple(case["coefficients"])
    score = case["intercept"] + data.X @ list(case["coefficients"].values())
    fitted = score if case["loss"] == "squared" else 1 / (1 + np.exp(-score))
    np.testing.assert_allclose(fitted, case["fitted"], rtol=1e-9)
    assert len(data.y) == case["rows_used"]


WESTERN = ["Größe,Fläche,Preis", "surface m²,pièces,coût €", "año,niño,y", "°C,µg,âge", "€,ação,preço"]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *((header, encoding) for header in WESTERN for encoding in ("utf-8", "cp1252")),
        *(("面积,房龄,价格(万元)", each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "gbk")),
    ],
)
def test_encodings(tmp_path, header, encoding):
    data = load(saved(tmp_path, f"{header}\n{as_text(ROWS)}".encode(encoding)))
    assert_is_the_table(data, header.split(","))
    assert mentions(data, "The text was read as") != encoding.startswith("utf-8")


@pytest.mark.parametrize(("name", "encoding"), [("площадь", "cp1251"), ("面積㎡", "gb18030")])
def test_a_given_encoding(tmp_path, name, encoding):
    path = saved(tmp_path, PLAIN.replace("area", name).encode(encoding))
    assert_is_the_table(load(path, encoding=encoding), [name, *NAMES[1:]])
    with pytest.raises(NormvizError, match="not utf-8 text"):
        load(path, encoding="utf-8")


def assert_is_sample(path, sample, target):
    data, clean = load(path, target=target), load(f"sample:{sample}")
    assert data.names == clean.names
    np.testing.assert_allclose(data.X, clean.X, rtol=1e-14)
    np.testing.assert_allclose(data.y, clean.y, rtol=1e-14)


SAMPLES = {"penguins": "body_mass_g", "credit": "Balance", "hitters": "Salary", "longley": "TOTEMP"}
SAVERS = {
    "index.csv": lambda frame, path: frame.to_csv(path),
    "unlabelled-index.csv": lambda frame, path: frame.to_csv(path, index_label=False),
    "german.csv": lambda frame, path: frame.to_csv(path, sep=";", decimal=",", index=False, na_rep="#NV"),
    "quoted-commas.csv": lambda frame, path: frame.to_csv(path, decimal=",", index=False),
    "unicode.txt": lambda frame, path: frame.to_csv(path, sep="\t", encoding="utf-16", index=False),
    "grouped.csv": lambda frame, path: frame.to_csv(path, float_format="{:,.12f}".format, index=False),
    "offset.xlsx": lambda frame, path: frame.to_excel(path, startrow=3, startcol=2),
    "book.xls": lambda frame, path: workbook(path, data=[list(frame), *frame.to_numpy(object).tolist()]),
}


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_samples_saved_other_ways(tmp_path, sample, name):
    SAVERS[name](pd.read_csv(resource("samples", f"{sample}.csv")), tmp_path / name)
    assert_is_sample(tmp_path / name, sample, SAMPLES[sample])


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_samples_saved_by_r(tmp_path):
    script = """
        for (path in commandArgs(TRUE)) {
            d <- read.csv(path, na.strings = ""); to <- function(end) paste0(basename(path), end)
            write.csv(d, to(".1")); write.csv2(d, to(".2")); write.table(d, to(".3"))
            write.table(d, to(".4"), dec = ","); write.table(d, to(".5"), sep = "\\t", quote = FALSE)
            write.csv(na.omit(d), to(".6")); write.table(d, to(".7"), row.names = FALSE)
        }"""
    (tmp_path / "save.R").write_text(script)
    paths = [resource("samples", f"{sample}.csv") for sample in SAMPLES]
    subprocess.run(["Rscript", "save.R", *paths], cwd=tmp_path, check=True)
    for sample, target in SAMPLES.items():
        for way in range(1, 8):
            assert_is_sample(tmp_path / f"{sample}.csv.{way}", sample, target)


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_sheets(tmp_path, suffix):
    total = ["Total", None, 19891]
    path = workbook(
        tmp_path / f"book{suffix}",
        Notes=[["Made by", "the city"], ["Version", 2]],
        Houses=[["House prices"], [], NAMES, *ROWS, total],
        Other=[["a", "b"], [1, 2], [3, 5]],
    )
    data = load(path)
    assert_is_the_table(data)
    assert mentions(data, "“Houses” was read", "“Other”")
    table = File(path).read()
    assert (table.sheets, table.reading.sheet, table.reading.header_row) == (
        ("Notes", "Houses", "Other"),
        "Houses",
        3,
    )
    assert load(path, sheet="other").names == load(path, sheet=3).names == ("a",)
    with pytest.raises(NormvizError, match=r"no sheet “Flats”.*“Houses”"):
        load(path, sheet="Flats")


def test_cells_of_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["when", "town", "sold", 2024, "y"])
    for day, cell in enumerate([1.234, "2,5", "#DIV/0!", 4], 1):
        sheet.append([datetime.date(2024, 1, day), "Ayr" if day < 3 else "Ely", day % 2 == 0, cell, day / 3])
    sheet.merge_cells("B2:B3")
    book.save(tmp_path / "book.xlsx")
    data = load(tmp_path / "book.xlsx")
    assert data.names == ("town=Ely", "sold=TRUE", "2024")
    np.testing.assert_array_equal(data.X, [[0, 0, 1.234], [0, 1, 2.5], [1, 1, 4]])
    assert mentions(data, "dates", "“when”")


def test_a_stray_word_in_a_sheet_is_reported_by_the_sheets_row(tmp_path):
    rows = [[], [], *([None, *row] for row in [NAMES, *ROWS, [1, "oops", 3]])]
    with pytest.raises(NormvizError, match="row 11 has “oops”"):
        load(workbook(tmp_path / "book.xlsx", data=rows))


def test_text_that_a_spreadsheet_did_not_split(tmp_path):
    assert_is_the_table(load(workbook(tmp_path / "book.xlsx", data=[[line] for line in PLAIN.split()])))


def test_the_contents_decide_and_not_the_extension(tmp_path):
    assert_is_the_table(load(saved(tmp_path, PLAIN.encode(), "text.xls")))
    assert_is_the_table(load(workbook(tmp_path / "a.xlsx", data=[NAMES, *ROWS]).rename(tmp_path / "a.csv")))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (np.random.RandomState(0).bytes(5000), "not text"),
        (gzip.compress(PLAIN.encode(), mtime=0), "not text"),
        (b"<!DOCTYPE html><html><p>Not found, sorry</p></html>", "HTML"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (PLAIN.encode()[:-10], "cut short"),
        (b"Dear reader\nThis is a letter\n", "no rows of data"),
    ],
    ids=range(8),
)
def test_files_that_hold_no_table(tmp_path, data, cause):
    with pytest.raises(NormvizError, match=cause):
        load(saved(tmp_path, data))


def test_paths_that_cannot_be_read(tmp_path):
    for path, cause in (
        (tmp_path / "none.csv", "no file"),
        (tmp_path, "folder"),
        ("a" * 5000, "no file" if sys.platform == "win32" else "cannot be read"),
    ):
        with pytest.raises(NormvizError, match=cause):
            load(path)


@pytest.mark.parametrize("suffix", [".xlsx", ".xls", ".ods"])
def test_damaged_and_empty_workbooks(tmp_path, suffix):
    whole = workbook(tmp_path / f"book{suffix}", data=[NAMES, *ROWS]).read_bytes()
    with pytest.raises(NormvizError, match="cut short"):
        load(saved(tmp_path, whole[: len(whole) // 3], f"cut{suffix}"))
    with pytest.raises(NormvizError, match="empty"):
        load(workbook(tmp_path / f"empty{suffix}", data=[]))


def test_a_zipped_csv(tmp_path):
    with zipfile.ZipFile(tmp_path / "table.zip", "w") as archive:
        archive.writestr("table.csv", PLAIN)
    with pytest.raises(NormvizError, match="Unpack"):
        load(tmp_path / "table.zip")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n" + "1,2\n" * 1_100_000, "has 1,100,001 lines, and the limit is 1,000,000 rows"),
        ("a,b\n" + "1,2\n" * 1_000_001, "has 1,000,001 rows, and the limit is 1,000,000 rows"),
        (("1," * 25_000 + "1\n") * 3, "has 25,001 columns, and the limit is 20,000"),
        (("1," * 99 + "1\n") * 300 + "1\n" * 600_000, "^600,300 lines of 100 columns .* 50,000,000 cells"),
        ("a,b\n" + "1,2\n" * 1000 + "1," * 25_000 + "1\n", "more cells than the table’s 2 columns.* 20,000"),
        (
            "a,b\n" + "1,2\n" * 900_000 + "1," * 99 + "1\n",
            "more cells than the table’s 2 columns.* 50,000,000",
        ),
    ],
    ids=["lines", "rows", "columns", "cells", "long-row", "long-row-among-many"],
)
def test_limits_of_text(tmp_path, text, cause):
    with pytest.raises(NormvizError, match=cause):
        load(saved(tmp_path, text.encode()))


def test_a_file_one_byte_too_large(tmp_path, monkeypatch):
    monkeypatch.setattr("normviz._data.reader.files.MAX_BYTES", 2_000_000)
    with pytest.raises(NormvizError, match="has 2,000,001 bytes, and the limit is 2,000,000"):
        load(saved(tmp_path, b"1" * 2_000_001))


def test_a_file_that_is_not_counted_to_its_end_has_more_than_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("normviz._data.reader.files.MAX_CELLS", 1_000_000)
    with pytest.raises(NormvizError, match="more than 1,000,000 rows"):
        load(saved(tmp_path, b"1,2\n" * 1_100_000))


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_cell_in_the_far_corner_is_refused_before_the_sheet_is_filled_in(tmp_path, suffix):
    path = workbook(tmp_path / f"book{suffix}", data=[NAMES, *ROWS])
    if suffix == ".xlsx":
        member, end = "xl/worksheets/sheet1.xml", b"</sheetData>"
        far = b'<row r="900000"><c r="XFD900000"><v>1</v></c></row>'
        formatted = b'<row r="900000"><c r="XFD900000" s="0"/></row>'
    else:
        member, end = "content.xml", b"</table:table>"
        row = b'<table:table-row table:number-rows-repeated="900000"><table:table-cell %b/></table:table-row>'
        formatted = row % b'table:number-columns-repeated="16000"'
        far = row % b'table:number-columns-repeated="16000" office:value-type="float" office:value="1"'
    with pytest.raises(NormvizError, match="too large"):
        load(rewritten(path, member, lambda xml: xml.replace(end, far + end)))
    assert_is_the_table(load(rewritten(path, member, lambda xml: xml.replace(end, formatted + end))))


def test_a_workbook_that_unpacks_to_far_more_than_its_size(tmp_path):
    path = workbook(tmp_path / "book.xlsx", data=[NAMES, *ROWS])
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/more.xml", "w") as part,
    ):
        for _ in range(105):
            part.write(b" " * 1_000_000)
    with zipfile.ZipFile(path) as archive:
        size = sum(len(archive.read(name)) for name in archive.namelist())
    with pytest.raises(NormvizError, match=f"unpacks to {size:,} bytes, .* is 100,000,000"):
        load(path)


class Watcher:
    def __init__(self, cancel_at=2.0):
        self.fractions, self.cancel_at = [], cancel_at

    def checkpoint(self, fraction):
        if fraction is not None:
            self.fractions.append(fraction)
            if fraction >= self.cancel_at:
                raise Cancelled


def test_progress_rises_and_reading_can_be_cancelled(tmp_path):
    path = saved(tmp_path, (PLAIN + as_text(ROWS) * 60_000).encode())
    with supervised(watcher := Watcher()):
        assert File(path).read().rows == 420_007
    assert watcher.fractions == sorted(watcher.fractions)
    assert sum(0.1 < fraction < 0.8 for fraction in watcher.fractions) >= 3
    with supervised(Watcher(0.3)), pytest.raises(Cancelled):
        File(path).read()


def test_a_file_is_read_afresh_and_remembers_its_source(tmp_path):
    source = File(saved(tmp_path, PLAIN.encode()))
    assert source != File(source.path)
    table = source.read()
    assert (table.source, table.title, table.reading) == (
        source,
        "table.csv",
        Reading("utf-8", None, ",", ".", 1),
    )
