"""Writing that never leaves half a file."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from normviz._base.errors import NormvizError
from normviz._base.text import tr


@contextmanager
def replacing(file: Path) -> Iterator[BinaryIO]:
    """Write beside `file` and then swap, so a full disk or a crash leaves the old file whole."""
    target = Path(os.path.realpath(file))  # through a link, not over it
    if target.exists() and not target.is_file():
        raise NormvizError(tr("Cannot write “{file}”: it is a folder or a device.").format(file=file))
    unfinished = target.parent / f".normviz-{secrets.token_hex(6)}.part"
    with _refusing(file):
        try:
            with unfinished.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, unfinished)
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)


def write_atomically(file: Path, content: bytes) -> None:
    with replacing(file) as stream:
        stream.write(content)


def make_folder(folder: Path) -> None:
    with _refusing(folder):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def _refusing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = tr("Cannot write “{file}”: {cause}.")
        raise NormvizError(message.format(file=file, cause=error.strerror or error)) from error
