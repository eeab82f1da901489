"""`normviz-window` as pythonw runs it, with None for both standard streams."""

import json
import subprocess
import sys

import pytest

# Notes what is on screen once Qt's loop runs, and closes it.
LAUNCHER = """
import json, pathlib, sys
from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox
from normviz._cli.main import main

folder, seen = pathlib.Path(sys.argv.pop(1)), []
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
application = QApplication([])

def look():
    for widget in application.topLevelWidgets():
        if widget.isVisible() and isinstance(widget, QMessageBox | QMainWindow):
            seen.append(widget.text() if isinstance(widget, QMessageBox) else "the window")
            widget.close()

QTimer.singleShot(0, look)
sys.stdout = sys.stderr = None
status = main()
(folder / "seen.json").write_text(json.dumps(seen))
sys.exit(status)
"""


def launched(folder, *words):
    done = subprocess.run([sys.executable, "-c", LAUNCHER, folder, *words], check=False, timeout=300)
    return done.returncode, json.loads((folder / "seen.json").read_text())


def test_the_window_opens(tmp_path):
    assert launched(tmp_path, "sample:hitters") == (0, ["the window"])


@pytest.mark.parametrize(
    ("word", "status", "said"),
    [("missing.csv", 2, "no file “missing.csv”"), ("--wrong", 2, "--wrong"), ("--help", 0, "--penalty")],
)
def test_what_would_have_been_printed_is_shown_in_a_box(tmp_path, word, status, said):
    found, (box,) = launched(tmp_path, word)
    assert found == status and said in box


def test_a_script_s_command_is_not_held_up_by_a_box(tmp_path):
    assert launched(tmp_path, "fit", "missing.csv") == (2, [])
