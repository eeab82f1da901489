"""On Windows, a double click on this file opens normviz. A console shows only while it is being set up."""

import ctypes
import subprocess
import sys
from pathlib import Path

from environment import Environment

HERE = Path(__file__).resolve().parent

if sys.platform == "win32":
    environment = Environment(HERE.parent)
    set_up = [str(Path(sys.executable).with_name("python.exe")), str(HERE / "run.py"), "--set-up"]
    if environment.is_ready() or subprocess.call(set_up, creationflags=subprocess.CREATE_NEW_CONSOLE) == 0:
        subprocess.Popen([environment.python.with_name("pythonw.exe"), "-m", "normviz", *sys.argv[1:]])
    else:
        line = subprocess.list2cmdline(set_up)
        message = f"Setting up failed. To see why, run this in a Command Prompt:\n\n{line}"
        ctypes.windll.user32.MessageBoxW(None, message, "normviz", 0x10)  # with the error icon
        sys.exit(1)
else:
    sys.exit("This launcher is for Windows. Run packaging/run.py instead.")
