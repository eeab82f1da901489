"""The system's interface language, found without Qt."""

import ctypes
import locale
import os
import plistlib
import sys
from pathlib import Path

from normviz._base.text import language_for

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def system_language() -> str:
    return language_for(next(filter(None, map(os.environ.get, _VARIABLES)), None) or _interface_locale())


def _interface_locale() -> str:
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "en")
    if sys.platform == "darwin":
        try:
            preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            return str(plistlib.loads(preferences.read_bytes())["AppleLanguages"][0])
        except (OSError, RuntimeError, ValueError, LookupError):  # an account that has never chosen one
            return "en"
    return "en"
