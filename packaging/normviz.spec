# The recipe for PyInstaller. `python packaging/build.py` runs it.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "icon.png")  # Pillow converts it

datas = [(str(ROOT / "resources"), "normviz/_resources"), *copy_metadata("normviz")]
for package in ("ziamath", "ziafont", "latex2mathml"):
    datas += collect_data_files(package)

analysis = Analysis(
    [str(ROOT / "normviz" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=datas,
    # The libraries would bring these along if they were installed, but the app never calls on them.
    excludes=["matplotlib", "tkinter", "sklearn", "openpyxl", "odf", "pytest", "hypothesis", "mypy", "setuptools"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="normviz", icon=ICON, upx=False)
COLLECT(program, analysis.binaries, analysis.datas, name="normviz", upx=False)
