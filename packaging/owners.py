"""Finds the library that a file on this machine belongs to, and the licence texts installed with it."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_NAME = re.compile(r"licen[cs]e|^(copying|copyright|notice|authors)", re.IGNORECASE)
_CODE = {".py", ".pyc", ".pyi", ".pyd", ".so"}
_PYTHON_LIBRARY = re.compile(r"libpython3.*|python3\d*\.dll|Python3?")
# The licence of Python's own Windows build has Microsoft's terms for these.
_WINDOWS_RUNTIME = re.compile(r"(vcruntime|ucrtbase|api-ms-win-).*\.dll|libffi-\d+\.dll", re.IGNORECASE)


@dataclass(frozen=True)
class Library:
    name: str
    version: str
    texts: tuple[Path, ...]


def owner_of(file: Path) -> Library | None:
    file = file.resolve()
    for find in (_distributions().get, _python, _conda_packages().get, _homebrew, _debian, _rpm):
        if library := find(file):
            return library
    return python_itself() if _WINDOWS_RUNTIME.fullmatch(file.name) else None


def python_itself() -> Library:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    texts = _files(text for folder in folders for text in folder.glob("LICENSE*.txt"))
    return Library("Python", platform.python_version(), texts)


def _files(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(sorted({path for path in paths if path.is_file()}))


def _is_licence(file: Path) -> bool:
    named = _LICENCE_NAME.search(file.name) and file.suffix not in _CODE
    return bool(named) or any(
        each.name == "licenses" and each.parent.suffix == ".dist-info" for each in file.parents
    )


@cache
def _distributions() -> dict[Path, Library]:
    owners: dict[Path, Library] = {}
    for each in distributions():
        files = [Path(str(file.locate())).resolve() for file in each.files or ()]
        name = re.sub(r"[-_.]+", "-", each.name).lower()
        owners |= dict.fromkeys(files, Library(name, each.version, _files(filter(_is_licence, files))))
    return owners


def _python(file: Path) -> Library | None:
    folders = Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_prefix, "DLLs").resolve()
    within = any(map(file.is_relative_to, folders)) and "site-packages" not in file.parts
    return python_itself() if within or _PYTHON_LIBRARY.fullmatch(file.name) else None


@cache
def _conda_packages() -> dict[Path, Library]:
    owners: dict[Path, Library] = {}
    prefix = Path(sys.base_prefix).resolve()
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        unpacked = package.get("extracted_package_dir")
        texts = _files(Path(unpacked, "info", "licenses").rglob("*")) if unpacked else ()
        library = Library(package["name"], package["version"], texts)
        owners |= {prefix / name: library for name in package["files"]}
    return owners


def _homebrew(file: Path) -> Library | None:
    for keg in file.parents:
        if keg.parent.parent.name == "Cellar":
            return Library(keg.parent.name, keg.name, _files(filter(_is_licence, keg.iterdir())))
    return None


def _ask(program: str, *words: str) -> list[str]:
    if shutil.which(program) is None:
        return []
    answer = subprocess.run([program, *words], capture_output=True, text=True, check=False)
    return [] if answer.returncode else answer.stdout.splitlines()


def _debian(file: Path) -> Library | None:
    # By name, since dpkg may know a file in /usr/lib by its path through /lib.
    for line in _ask("dpkg-query", "--search", f"*/{file.name}"):
        package, _, path = line.partition(": ")
        if Path(path).resolve() == file and " " not in package:
            name = package.partition(":")[0]
            texts = _files([Path("/usr/share/doc", name, "copyright")])
            notice = "".join(text.read_text("utf-8", "replace") for text in texts)
            cited = re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", notice)
            version = "".join(_ask("dpkg-query", "--show", "--showformat=${Version}", package))
            return Library(name, version, texts + _files(map(Path, cited)))
    return None


def _rpm(file: Path) -> Library | None:
    for line in _ask("rpm", "--query", "--queryformat=%{NAME} %{VERSION}\n", "--file", str(file)):
        name, version = line.split()
        return Library(name, version, _files(map(Path, _ask("rpm", "--query", "--licensefiles", name))))
    return None
