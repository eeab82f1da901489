"""The end of the process, which no window within the tests' own reaches."""

import os
import subprocess
import sys

_QUIT_DURING_A_LESSON = """
import sys
from PySide6.QtCore import QTimer
from normviz._app import application
from normviz._cli.main import main

class Shell(application.Shell):
    def __init__(self, *given):
        super().__init__(*given)
        self.window.guide.start("zeros")
        self.timer = QTimer(interval=50, timeout=lambda: self.window.session.idle and self.window.close())
        self.timer.start()

application.Shell = Shell
sys.exit(main(["sample:diabetes"]))
"""


def test_quitting_during_a_lesson_is_clean(tmp_path):
    private = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    ran = subprocess.run(
        [sys.executable, "-c", _QUIT_DURING_A_LESSON],
        env=os.environ | private,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0 and "Traceback" not in ran.stderr, ran.stderr
