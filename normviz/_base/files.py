"""Writing that never leaves half a file."""

import os
import secrets
import shutil
from pathlib import Path

from normviz._base.errors import NormvizError
from normviz._base.text import tr


def write_atomically(file: Path, content: bytes) -> None:
    """Write beside `file` and then swap, so a full disk or a crash leaves the old file whole."""
    target = Path(os.path.realpath(file))  # through a link, not over it
    unfinished = target.parent / f".normviz-{secrets.token_hex(6)}.part"
    try:
        try:
            with unfinished.open("xb") as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, unfinished)
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        message = tr("Cannot write “{file}”: {cause}.")
        raise NormvizError(message.format(file=file, cause=error.strerror)) from error
