"""Build `dist/normviz`, a folder that runs with no Python and no network, and on macOS `dist/normviz.app`.

python -m pip install '.[package]'
python packaging/build.py
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "dist" / "normviz"


def replace_links(folder: Path) -> None:
    """A USB stick's FAT or exFAT has no symbolic links. Each library goes where the loader looks for it."""
    for link in [each for each in folder.rglob("*") if each.is_symlink()]:
        target = link.resolve()
        link.unlink()
        # A library with a link beside the program is also found by its own search path.
        if link.parent.name != "_internal":
            shutil.copy2(target, link)


def main() -> None:
    recipe = ROOT / "packaging" / "normviz.spec"
    if subprocess.call([sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", recipe], cwd=ROOT):
        sys.exit("The build failed.")
    (FOLDER / "_internal" / "licences").rename(FOLDER / "licences")  # where people will see them
    extras = ["LICENSE", "resources/THIRD_PARTY_NOTICES.md", "resources/icon.png"]
    if sys.platform == "linux":
        replace_links(FOLDER)
        extras += ["packaging/normviz.desktop", "packaging/add-to-menu.sh"]
    for extra in extras:
        shutil.copy2(ROOT / extra, FOLDER)
    print(f"Built {FOLDER}{os.sep}")
    if sys.platform == "darwin":
        print(f"Built {FOLDER}.app")


if __name__ == "__main__":
    main()
