from pathlib import Path

import pytest

from normviz._model.scene_file.reading import read_document

TALK = Path(__file__).parents[1] / "fixtures" / "scenes" / "version-1.normviz"


@pytest.mark.parametrize("words", ["fit", "path", "export -o a.csv", "export -o a.png"])
def test_one_notice_says_that_the_talk_was_not_used(run, words):
    command, *options = words.split()
    run.ok(command, TALK, *options)
    count = len(read_document(TALK).talk)
    assert run.err.count(f"holds a talk of {count} slides. Only its scene was used.") == 1
    assert ("add --talk" in run.err) == words.startswith("export")


def test_no_notice_where_the_talk_is_kept_or_there_is_none(run):
    run.ok("export", TALK, "-o", "copy.normviz")
    assert "talk" not in run.err and read_document(Path("copy.normviz")).talk
    run.ok("export", "sample:diabetes", "-o", "plain.normviz")
    run.ok("fit", "plain.normviz")
    assert "talk" not in run.err
