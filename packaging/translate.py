"""Bring the translation files up to date with the source, for Qt Linguist.

python packaging/translate.py
"""

import ast
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def messages() -> list[str]:
    """Every `tr("…")` in the source."""
    found = [
        node.args[0].value
        for file in sorted((ROOT / "normviz").rglob("*.py"))
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") == "tr"
        and isinstance(node.args[0], ast.Constant)
    ]
    return list(dict.fromkeys(map(str, found)))


def main() -> None:
    # lupdate would file each message under its class. One list gives one context.
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "messages.py")
        lines = (
            f'QT_TRANSLATE_NOOP("normviz", {json.dumps(each, ensure_ascii=False)})\n' for each in messages()
        )
        listing.write_text("".join(lines), encoding="utf-8")
        lupdate = Path(sys.executable).with_name("pyside6-lupdate")
        files = sorted((ROOT / "resources" / "translations").glob("*.ts"))
        subprocess.run([lupdate, "-no-obsolete", "-locations", "none", listing, "-ts", *files], check=True)


if __name__ == "__main__":
    main()
