"""Gathers the licence texts of all that a stand-alone build holds, and stops the build if one is missing."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from owners import Library, owner_of, python_itself

KEPT = Path(__file__).resolve().parent / "licence_texts"
# Qt's wheels hold no text on Linux, and only the commercial one on Windows.
_QT = dict.fromkeys(
    ("pyside6", "pyside6-addons", "pyside6-essentials", "shiboken6"), ("Qt", "LGPL-3.0", "GPL-3.0")
)
# For libraries that are installed with no text. Any other is looked for under its own name.
_INSTEAD = {
    **_QT,
    "libssl.3.dylib": ("Apache-2.0",),
    "libcrypto.3.dylib": ("Apache-2.0",),
}
# For what a library holds, or cites, and has no text for.
_BESIDES = {
    **_QT,
    "latex2mathml": ("LPPL-1.3c",),
    "pyside6-essentials": (*_QT["pyside6-essentials"], "ICU"),
    "tqdm": ("MPL-2.0",),
    "ziafont": ("DejaVu",),
}


def gather_licences(bundled: Iterable[Path], folder: Path) -> None:
    """Fill `folder` with an index, and a folder of texts for each library that has a file in `bundled`."""
    libraries = {python_itself(), *(owner_of(file) or Library(file.name, "", ()) for file in set(bundled))}
    ordered = sorted(libraries, key=lambda each: each.name.lower())
    missing = [each.name for each in ordered if not (each.texts or _kept_instead(each))]
    if missing:
        wanted = "".join(f"\n    {KEPT / name}.txt" for name in missing)
        raise SystemExit(f"The build would hold libraries without their licences. Put the texts in:{wanted}")
    shutil.rmtree(folder, ignore_errors=True)
    for library in ordered:
        _copy_texts(library, folder / library.name)
    lines = "".join(f"{each.name} {each.version}".rstrip() + "\n" for each in ordered)
    heading = "This build holds the libraries below. Each has its licence in a folder here.\n\n"
    (folder / "INDEX.txt").write_text(heading + lines, encoding="utf-8")


def _kept_instead(library: Library) -> list[Path]:
    texts = [KEPT / f"{name}.txt" for name in _INSTEAD.get(library.name, (library.name,))]
    return texts if all(text.is_file() for text in texts) else []


def _copy_texts(library: Library, folder: Path) -> None:
    besides = [KEPT / f"{name}.txt" for name in _BESIDES.get(library.name, ())]
    texts = {*(library.texts or _kept_instead(library)), *besides}
    for text in texts:
        # Texts of one name keep as much of their paths as tells them apart.
        namesakes = [each.parent for each in texts if each.name.lower() == text.name.lower()]
        target = folder / text.relative_to(os.path.commonpath(namesakes))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(text, target)
