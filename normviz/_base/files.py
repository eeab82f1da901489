"""Writing that never leaves half a file, and never replaces a protected one."""

import os
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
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
            _patiently(lambda: target.open("r+b").close())  # on Windows, another program may have it open
        trial = _unfinished_beside(target)
        trial.touch(exist_ok=False)
        _patiently(trial.unlink)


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
                _patiently(partial(unfinished.replace, target))
    finally:
        for unfinished, _ in staged.values():
            with suppress(OSError):
                _patiently(unfinished.unlink)


def remove(file: Path) -> None:
    with _refusing(file):
        _patiently(lambda: file.unlink(missing_ok=True))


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


def _patiently(change: Callable[[], object]) -> None:
    """Windows refuses to change a file while a virus scanner or a file dialog is taking a look at it."""
    for pause in (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def _unfinished_beside(target: Path) -> Path:
    return target.parent / f".normviz-{secrets.token_hex(6)}.part"


@contextmanager
def _refusing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = tr("Cannot write “{file}”: {cause}.")
        raise NormvizError(message.format(file=file, cause=error.strerror or error)) from error
