# The recipe for PyInstaller. `python packaging/build.py` runs it.
import sys
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.append(SPECPATH)
import mac_bundle
from licences import gather_licences

ROOT, WORK = Path(SPECPATH).resolve().parent, Path(workpath).resolve()
ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "icon.png")  # Pillow converts it
WINDOWED = "normviz-window"

datas = [(str(ROOT / "resources"), "normviz/_resources"), *copy_metadata("normviz")]
for package in ("ziamath", "ziafont", "latex2mathml"):
    datas += collect_data_files(package)

analysis = Analysis(
    [str(ROOT / "normviz" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=datas,
    # The libraries would bring these along if they were installed, but the app never calls on them.
    excludes=[
        *("matplotlib", "tkinter", "sklearn", "openpyxl", "odf", "pytest", "hypothesis", "mypy", "setuptools"),
        *("sqlite3", "curses"),
        "pyarrow",  # an extra, which would add 190 MB
        "readline",  # which would also put the whole folder under the GPL
    ],
)

# The texts go in as data, since nothing may be added to a macOS bundle once it is signed.
contents = [*analysis.scripts, *analysis.pure, *analysis.binaries, *analysis.datas]
sources = {Path(source).resolve() for _, source, kind in contents if kind != "SYMLINK" and source not in ("-", None)}
ours = (ROOT / "normviz", ROOT / "resources", WORK)
gather_licences((each for each in sources if not any(map(each.is_relative_to, ours))), WORK / "licences")
licences = [
    (str(text.relative_to(WORK)), str(text), "DATA") for text in (WORK / "licences").rglob("*") if text.is_file()
]
licences.append(("licences/THIRD_PARTY_NOTICES.md", str(ROOT / "resources" / "THIRD_PARTY_NOTICES.md"), "DATA"))

modules = PYZ(analysis.pure)
programs = [
    # No argv emulation: it would swallow the events by which macOS hands Qt a file to open.
    EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=name != WINDOWED,
        argv_emulation=False,
        icon=ICON,
        upx=False,
    )
    for name in ("normviz", WINDOWED)
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, licences, name="normviz", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="normviz.app",
        icon=ICON,
        version=tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"],
        bundle_identifier=mac_bundle.IDENTIFIER,
        info_plist=mac_bundle.info_plist(WINDOWED),
    )
