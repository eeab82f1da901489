"""The progress bar, on a real pseudo-terminal."""

import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals", exc_type=ImportError)
termios = pytest.importorskip("termios")

VALIDATED = ["fit", "sample:hitters", "--alpha", "min"]


def command(words, is_long):
    """The clock is taken out of it: all work counts as long, or none does."""
    code = (
        "import sys; from normviz._cli import main, progress_bar as bar; bar._SECONDS_BETWEEN_DRAWS = 0; "
        f"bar._QUIET_SECONDS = {0 if is_long else 1e9}; sys.exit(main.main())"
    )
    return [sys.executable, "-c", code, *map(str, words)]


def on_terminal(words, is_long=True, size=(24, 60)):
    """The exit status, and all that both streams sent."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size)
    with subprocess.Popen(command(words, is_long), stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        sent = b""
        with suppress(OSError):  # Linux's way to end
            while piece := os.read(ours, 1 << 16):
                sent += piece
    os.close(ours)
    return process.returncode, sent.decode().replace("\r\n", "\n")


def left_on_screen(sent):
    lines = []
    for line in sent.split("\n"):
        shown = ""
        for part in line.split("\r"):
            shown = part + shown[len(part) :]
        lines.append(shown.rstrip())
    return "\n".join(lines)


def percentages(title, sent):
    return [int(each) for each in re.findall(title + r" +(\d+)%", sent)]


@pytest.mark.parametrize("size", [(24, 60), (0, 0)])
def test_long_work_shows_a_bar_that_leaves_no_trace(size):
    status, sent = on_terminal(VALIDATED, size=size)
    assert status == 0 and "Reading" in sent
    assert set(percentages("Cross-validating", sent)) >= set(range(0, 100, 10))
    assert max(len(part) for part in sent.split("\r") if "%|" in part) < (size[1] or 80)
    piped = subprocess.run(command(VALIDATED, True), capture_output=True, encoding="utf-8", check=True)
    assert "Dropped 59" in piped.stderr and "Reading" not in piped.stderr
    assert left_on_screen(sent) == piped.stderr + piped.stdout


def test_short_work_shows_nothing():
    status, sent = on_terminal(VALIDATED, is_long=False)
    assert status == 0 and "Dropped 59" in sent and "\r" not in sent


def test_a_path_shows_its_progress():
    assert max(percentages("Fitting", on_terminal(["path", "sample:breast-cancer"])[1])) > 50


def test_a_film_s_bar_counts_its_frames_and_not_their_parts(tmp_path):
    film = ["--view", "validation", "--sweep", "p", "--frames", 3, "--size", "400x300"]
    status, sent = on_terminal(["export", "sample:longley", *film, "-o", tmp_path / "a.gif"])
    shown = percentages("Exporting", sent)
    assert status == 0 and shown == sorted(shown) and len(set(shown)) >= 6 and shown[-1] > 75
    assert "Exporting" not in left_on_screen(sent)


def test_a_refusal_gets_a_clean_line():
    status, sent = on_terminal(["fit", "sample:breast-cancer", "--alpha", "0"])
    assert status == 2 and "Fitting" in sent
    assert re.fullmatch(r"normviz: The classes are separable.*α\.\n", left_on_screen(sent))
