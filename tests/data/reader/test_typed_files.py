"""Stata, SPSS and Parquet."""

import struct
import sys

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import normviz
from normviz import NormvizError
from tests.data.tables import mentions

FRAME = pd.DataFrame(
    {
        "dose": [0.5, 1.25, np.nan, 3.0, 4.5, 2.0],
        "arm": [2.0, 1, 3, 2, 1, 3],
        "pain": [1.0, 2, 3, 4, 5, 9],
        "site": ["north", "west", "west", "north", "west", "north"],
        "seen": pd.date_range("2024-01-01", periods=6),
        "died": [0.0, 1, 1, 0, 1, 0],
    }
)
LABELS = {
    "arm": {1: "placebo", 2: "low", 3: "high"},
    "pain": {1: "none", 9: "refused"},
    "died": {0: "well", 1: "dead"},
}


def written(folder, kind):
    file = folder / f"数据.{kind}"
    if kind == "sav":
        pyreadstat.write_sav(FRAME, str(folder / "t.sav"), variable_value_labels=LABELS)
        return (folder / "t.sav").rename(file)
    FRAME.to_stata(file, write_index=False, value_labels=LABELS, version=int(kind))
    return file


@pytest.mark.parametrize("kind", ["sav", "114", "118"])
def test_labels_become_levels_in_the_order_of_their_codes(tmp_path, kind):
    file, kept = written(tmp_path, kind), FRAME.dropna()
    data = normviz.load(file)
    assert data.names == ("dose", "arm=low", "arm=high", "pain", "site=west")
    expected = [kept.dose, kept.arm == 2, kept.arm == 3, kept.pain, kept.site == "west", kept.died]
    np.testing.assert_array_equal(np.column_stack([data.X, data.y]), np.column_stack(expected))
    assert mentions(data, "pain: 9 = refused") and mentions(data, "dates", "seen")
    retyped = normviz.load(file, numeric="arm", categorical="pain", missing="fill")
    assert retyped.names[1:-1] == ("arm", "pain=2", "pain=3", "pain=4", "pain=5", "pain=refused")
    np.testing.assert_array_equal(retyped.encode(file), retyped.X)


def test_a_files_own_missing_codes_are_gaps(tmp_path):
    frame = pd.DataFrame({"x": [1.5, -9, 2.5, 98, 4], "y": [1.0, 2, 3, 4, 6]})
    pyreadstat.write_sav(frame, str(tmp_path / "t.sav"), missing_ranges={"x": [-9, {"lo": 97, "hi": 99}]})
    frame.to_stata(stata := tmp_path / "t.dta", write_index=False, byteorder="big")
    for code, bits in ((-9, "7fe0010000000000"), (98, "7fe01a0000000000")):  # .a and .z
        stata.write_bytes(stata.read_bytes().replace(struct.pack(">d", code), bytes.fromhex(bits)))
    for name in ("t.sav", "t.dta"):
        assert normviz.load(tmp_path / name).X.ravel().tolist() == [1.5, 2.5, 4]


def test_an_old_stata_file_shows_its_guessed_encoding(tmp_path):
    levels = [each.encode("gb18030").decode("latin-1") for each in ("北方", "南方")]
    pd.DataFrame({"x": levels * 3, "y": np.arange(6) / 2}).to_stata(
        file := tmp_path / "t.dta", write_index=False
    )
    assert mentions(normviz.load(file), "cp1252", 'encoding="gb18030"')
    assert normviz.load(file, encoding="gb18030").names == ("x=南方",)


@pytest.mark.parametrize("kind", ["sav", "118"])
def test_a_file_that_is_cut_short_is_refused(tmp_path, kind):
    whole = (file := written(tmp_path, kind)).read_bytes()
    file.write_bytes(whole[: len(whole) // 3])
    with pytest.raises(NormvizError, match="damaged or cut short"):
        normviz.load(file)


def test_a_crash_of_the_library_is_a_refusal(tmp_path, monkeypatch):
    file = written(tmp_path, "sav")
    (tmp_path / "pyreadstat.py").write_text("import os; os._exit(139)")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(NormvizError, match="damaged or cut short"):
        normviz.load(file)


def test_parquet_is_read_without_the_index_of_pandas(tmp_path):
    pytest.importorskip("pyarrow")
    frame = FRAME.astype({"site": "category", "arm": "Int64", "died": bool}).iloc[[4, 0, 2, 1, 3]]
    frame.to_parquet(tmp_path / "t.parquet")
    data, kept = normviz.load(tmp_path / "t.parquet"), frame.dropna()
    expected = [kept.dose, kept.arm.astype(float), kept.pain, kept.site == "west", kept.died]
    np.testing.assert_array_equal(np.column_stack([data.X, data.y]), np.column_stack(expected))


def test_without_pyarrow_the_refusal_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    (tmp_path / "t.parquet").write_bytes(b"PAR1\x15\x04PAR1")
    with pytest.raises(NormvizError, match=r"normviz\[parquet\]"):
        normviz.load(tmp_path / "t.parquet")
    (tmp_path / "genes.csv").write_text("PAR1,y\n1,2\n3,5\n4,4.5\n")
    assert normviz.load(tmp_path / "genes.csv").names == ("PAR1",)
