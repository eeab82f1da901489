"""Writing that never leaves half a file, and never replaces a protected one."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from normviz._base.errors import NormvizError
from normviz._base.text import tr

# The bytes themselves, or a function that writes them.
Content = bytes | Callable[[BinaryIO], object]


def check_writable(file: Path) -> None:
    """Refuse now what `write_files` would refuse once the work is done."""
    with _refusing(file):
        if (target := _target(file)).exists():
            target.open("r+b").close()  # on Windows, another program may be holding it
        trial = _unfinished_beside(target)
        trial.touch(exist_ok=False)
        trial.unlink()


def write_files(contents: Mapping[Path, Content], before_swap: Callable[[], object] = lambda: None) -> None:
    """Write all beside their places, then swap, so a full disk or a crash leaves the old ones whole."""
    staged: dict[Path, tuple[Path, Path]] = {}
    try:
        for file, content in contents.items():
            with _refusing(file):
                target = _target(file)
                with (unfinished := _unfinished_beside(target)).open("xb") as stream:
                    staged[file] = unfinished, target
                    stream.write(content) if isinstance(content, bytes) else content(stream)
                    stream.flush()
                    os.fsync(stream.fileno())
                if target.exists():
                    shutil.copymode(target, unfinished)
        before_swap()
        for file, (unfinished, target) in staged.items():
            with _refusing(file):
                unfinished.replace(target)
    finally:
        for unfinished, _ in staged.values():
            unfinished.unlink(missing_ok=True)


def remove(file: Path) -> None:
    with _refusing(file):
        file.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    with _refusing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def is_protected(file: Path) -> bool:
    """A swap needs only the folder's permission, and root needs none, so the file's own is looked at here."""
    return not (
        file.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(file, os.W_OK)
    )


def _target(file: Path) -> Path:
    target = Path(os.path.realpath(file))  # through a link, not over it
    if target.exists() and not target.is_file():
        raise NormvizError(tr("Cannot write “{file}”: it is a folder or a device.").format(file=file))
    if target.exists() and is_protected(target):
        raise NormvizError(tr("Cannot write “{file}”: it is write-protected.").format(file=file))
    return target


def _unfinished_beside(target: Path) -> Path:
    return target.parent / f".normviz-{secrets.token_hex(6)}.part"


@contextmanager
def _refusing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = tr("Cannot write “{file}”: {cause}.")
        raise NormvizError(message.format(file=file, cause=error.strerror or error)) from error
