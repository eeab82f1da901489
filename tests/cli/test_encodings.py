"""The guess at a file's encoding goes by the language, and a wrong one is easy to see and to change."""

from pathlib import Path

import pytest

FLATS = Path(__file__).parents[1] / "fixtures" / "tables" / "gbk_square_metre.csv"
NAMES = ["面积（㎡）", "房龄"]


def names(run, *words):
    return list(run.json("fit", *words)["coefficients"])


def test_the_chinese_interface_reads_all_of_gb18030(run):
    assert names(run, FLATS, "--target", "价格", "--language", "zh") == NAMES
    assert "gb18030" in run.err


@pytest.mark.parametrize("flag", ["--target", "--drop", "--categorical"])
def test_a_refusal_names_the_guess_and_the_flag_that_mends_it(run, flag):
    said = run.refuses("fit", FLATS, flag, "房龄")
    assert "no column “房龄”" in said and said.count("read as cp1252") == 1 and "--encoding gb18030" in said
    run.ok("fit", FLATS, flag, "房龄", "--encoding", "gb18030")
    assert "read as" not in run.err


def test_western_text_under_the_chinese_interface(run):
    Path("t.csv").write_text("Fläche,Preis\n1,2\n2,5\n3,4\n", encoding="cp1252")
    run.ok("fit", "t.csv", "--language", "zh")
    assert "gb18030" in run.err and "--encoding cp1252" in run.err
    assert (
        names(run, "t.csv") == names(run, "t.csv", "--language", "zh", "--encoding", "cp1252") == ["Fläche"]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_read_alike_in_both_languages_and_never_blamed(run, encoding):
    Path("t.csv").write_text(FLATS.read_text(encoding="gb18030"), encoding=encoding)
    assert names(run, "t.csv", "--language", "zh") == names(run, "t.csv") == NAMES
    assert "encoding" not in run.refuses("fit", "t.csv", "--target", "price")


def test_a_scene_opens_the_same_in_another_language(run):
    before = run.json("fit", FLATS, "--language", "zh")
    run.ok("export", FLATS, "--language", "zh", "-o", "s.normviz")
    after = run.json("fit", "s.normviz", "--language", "en")
    assert list(after["coefficients"]) == NAMES and after["coefficients"] == before["coefficients"]
