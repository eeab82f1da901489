"""Set normviz up in `.venv`, if need be, and open it. It needs only Python and pip.

python packaging/run.py [ARGUMENTS]           what `normviz ARGUMENTS` does
python packaging/run.py --test [ARGUMENTS]    the tests, with any arguments for pytest
python packaging/run.py --set-up              only the setting up
"""

from __future__ import annotations  # so that an older Python gets as far as the refusal

import ctypes
import os
import shutil
import subprocess
import sys
from pathlib import Path

from environment import Environment

ROOT = Path(__file__).resolve().parents[1]

# What Qt loads on Linux, with the Debian package of each: first to draw at all, then to open a window.
FOR_DRAWING = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_system_libraries(needed: dict[str, str]) -> None:
    """Install what is missing, as root. Anyone else is told how, and may carry on without."""
    missing = {library: package for library, package in needed.items() if not loads(library)}
    if not missing:
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing.values()]
    if shutil.which("apt-get") is None:
        print(f"Qt needs these system libraries: {', '.join(missing)}", file=sys.stderr)
    elif os.geteuid() != 0:
        line = f"sudo apt-get update && sudo {' '.join(install)}"
        print(f"Qt needs some system libraries. To install them, run:\n\n    {line}\n", file=sys.stderr)
    else:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["apt-get", "update"], install):
            subprocess.run([*command, "-qq"], env=quietly, stdout=sys.stderr, check=True)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script meets whatever Python is there)
        sys.exit("normviz needs Python 3.11 or later.")
    environment, testing = Environment(ROOT), arguments[:1] == ["--test"]
    try:
        if sys.platform == "linux":
            provide_system_libraries(FOR_DRAWING if testing else FOR_DRAWING | FOR_A_WINDOW)
        environment.provide(testing)
        if arguments == ["--set-up"]:
            return 0
        if testing:
            return subprocess.call(
                [environment.python, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT
            )
        return subprocess.call([environment.python, "-m", "normviz", *arguments])
    except subprocess.CalledProcessError as error:
        advice = f"It needs a network. If you have one, delete {environment.folder} and try again."
        sys.exit(f"Setting up failed at: {' '.join(error.cmd)}\n{advice}")
    except OSError as error:
        sys.exit(f"Setting up failed: {error}\nClose normviz, delete {environment.folder} and try again.")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
