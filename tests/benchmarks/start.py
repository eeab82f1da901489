"""From launch to the first real picture, beside a scikit-learn and matplotlib script. It needs a display.

python -m tests.benchmarks.start
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.frames import resident_megabytes

# The real command, with a word printed once all three views have painted their pictures.
OURS = """
from normviz._views.kit.figure import Figure
painted, paint = set(), Figure.paintEvent
def noted(figure, event):
    paint(figure, event)
    if not figure.message.text and figure not in painted:
        painted.add(figure)
        if len(painted) == 3:
            print("shown", flush=True)
Figure.paintEvent = noted
from normviz._cli.main import main
main([])
"""


def launch(arguments, rest=0):
    with tempfile.TemporaryDirectory() as settings:
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *arguments],
            stdout=subprocess.PIPE,
            env=os.environ | {"XDG_CONFIG_HOME": settings},
        ) as process:
            assert process.stdout.readline() == b"shown\n"
            seconds = time.perf_counter() - start
            time.sleep(rest)
            megabytes = resident_megabytes(process.pid)
            process.kill()
    return seconds, megabytes


def main():
    commands = ["-c", OURS], [Path(__file__).with_name("peer_plots.py")]
    ours, peer = np.median([[launch(command)[0] for command in commands] for _ in range(8)][1:], axis=0)
    print(f"ours {ours:.2f} s, the script {peer:.2f} s: {ours / peer:.2f} of its time")
    print(f"{launch(commands[0], rest=3)[1]:.0f} MB at rest")


if __name__ == "__main__":
    main()
