import ctypes
import plistlib
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from normviz._cli import language


@pytest.fixture
def pretend(monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return lambda platform: monkeypatch.setattr(language, "sys", SimpleNamespace(platform=platform))


@pytest.mark.parametrize(
    ("identifier", "expected"), [(0x0804, "zh"), (0x0404, "zh"), (0x0407, "en"), (0, "en")]
)
def test_the_interface_language_of_windows(run, pretend, monkeypatch, identifier, expected):
    pretend("win32")
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert ("α 必须是" in run.refuses("fit", "sample:diabetes", "--alpha", "x")) == (expected == "zh")
    assert "α must be" in run.refuses("fit", "sample:diabetes", "--alpha", "x", "--language", "en")
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert language.system_language() == "en"


def test_the_interface_language_of_macos(pretend, monkeypatch, tmp_path):
    pretend("darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert language.system_language() == "en"
    file = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    for languages, expected in ((["zh-Hans-CN", "en-CN"], "zh"), (["en-GB", "zh-Hans"], "en"), ([], "en")):
        file.write_bytes(plistlib.dumps({"AppleLanguages": languages}, fmt=plistlib.FMT_BINARY))
        assert language.system_language() == expected


def test_a_fit_loads_no_qt_to_find_the_language(pretend):
    code = (
        "import sys; from normviz._cli.main import main; "
        "sys.exit(main(['fit', 'sample:sparse']) or 'PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0
