import runpy
from pathlib import Path
from string import Formatter

from fontTools.ttLib import TTFont

from normviz._base.resources import resource
from normviz._base.text import set_language, tr

ROOT = Path(__file__).parents[1]
MESSAGES = runpy.run_path(str(ROOT / "packaging" / "translate.py"))["messages"]()


def places(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def test_every_message_has_a_translation_with_the_same_places():
    set_language("zh")
    assert len(MESSAGES) > 600
    assert {each for each in MESSAGES if tr(each) == each} == {"AUC", "Huber", "Lp", "MCP", "SCAD", "log α"}
    assert [each for each in MESSAGES if places(tr(each)) != places(each)] == []


def test_the_bundled_fonts_have_every_character():
    set_language("zh")
    known = {chr(code) for file in resource("fonts").glob("*.otf") for code in TTFont(file).getBestCmap()}
    assert set("".join(MESSAGES + [tr(each) for each in MESSAGES]) + "∇‖∞简体中文语言↗") - known <= {"\n"}


def test_they_have_those_of_the_lessons_and_the_glossary_in_both_weights():
    files = *resource("lessons").glob("*.toml"), resource("glossary.toml")
    written = set("".join(file.read_text(encoding="utf-8") for file in files)) - {"\n"}
    for bold in (False, True):
        fonts = [file for file in resource("fonts").glob("*.otf") if ("Bold" in file.name) == bold]
        assert written - {chr(code) for file in fonts for code in TTFont(file).getBestCmap()} == set()
