"""Set normviz up in `.venv`, if need be, and open it. It needs only Python and pip.

python packaging/run.py [ARGUMENTS]           what `normviz ARGUMENTS` does
python packaging/run.py --test [ARGUMENTS]    the tests, with any arguments for pytest
"""

import ctypes
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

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


def provide_environment(for_tests: bool) -> None:
    stamp = VENV / ("installed-for-tests" if for_tests else "installed")
    wanted = str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr)
    # With this Python's pip, since Debian's Python cannot put one into an environment.
    venv.create(VENV, symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "--disable-pip-version-check", "--quiet"]
    project = ".[dev]" if for_tests else "."
    subprocess.run([*pip, "install", "--editable", project], cwd=ROOT, stdout=sys.stderr, check=True)
    for done in {stamp, VENV / "installed"}:
        done.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this script meets whatever Python is there)
        sys.exit("normviz needs Python 3.11 or later.")
    testing = arguments[:1] == ["--test"]
    try:
        if sys.platform == "linux":
            provide_system_libraries(FOR_DRAWING if testing else FOR_DRAWING | FOR_A_WINDOW)
        provide_environment(testing)
        if testing:
            return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
        return subprocess.call([PYTHON, "-m", "normviz", *arguments])
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed at: {' '.join(error.cmd)}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
