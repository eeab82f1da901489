"""A virtual X screen with a window manager, and its mouse and keyboard."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from ctypes.util import find_library

from PySide6.QtWidgets import QApplication

AVAILABLE = all(map(shutil.which, ("Xvfb", "openbox", "xdotool"))) and bool(find_library("xcb-cursor"))


@contextmanager
def virtual_screen():
    """Gives the environment in which a program opens its windows there."""
    quiet = {"stderr": subprocess.DEVNULL, "text": True, "stdout": subprocess.PIPE}
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"], **quiet) as server:
        environment = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        environment["QT_QPA_PLATFORM"] = "xcb"
        with subprocess.Popen(["openbox", "--startup", "echo ready"], env=environment, **quiet) as manager:
            try:
                while manager.stdout.readline() not in ("ready\n", ""):
                    pass
                yield environment
            finally:
                manager.kill()
                server.terminate()


def is_real():
    return QApplication.platformName() == "xcb"


def xdotool(*words):
    """The events come through the X server, so they take the path that a user's do."""
    subprocess.run(["xdotool", *map(str, words)], check=True)
    for _ in range(4):
        time.sleep(0.005)
        QApplication.processEvents()


def click(widget, point=None):
    place = widget.mapToGlobal(widget.rect().center() if point is None else point)
    xdotool("mousemove", "--", *place.toTuple(), "mousedown", 1)
    xdotool("mouseup", 1)


def choose(box, place):
    click(box)
    xdotool("sleep", 0.15)  # Qt ignores a release that follows the opening at once
    rows = box.view()
    click(rows.viewport(), rows.visualRect(box.model().index(place, 0)).center())


def drag(widget, points):
    first, *rest = (widget.mapToGlobal(point).toTuple() for point in points)
    xdotool("mousemove", "--", *first, "mousedown", 1)
    for place in rest:
        xdotool("mousemove", "--", *place)
    xdotool("mouseup", 1)
