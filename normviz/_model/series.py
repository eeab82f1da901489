"""Figures whose names normviz chooses: a film's numbered frames, and a lesson's steps.

Each carries a stamp, a hash of its name and content. So a later export can tell its own earlier output,
untouched since, from any other file of that name.
"""

import hashlib
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from normviz._base.errors import NormvizError
from normviz._base.files import remove, write_files
from normviz._base.text import tr
from normviz._model.destination import Destination

_STAMP = re.compile(rb"normviz series [0-9a-f]{64}")
_MOST_NUMBERS = 999


def frame(film: Destination, number: int) -> Destination:
    return film.beside(f"{film.file.stem}-{number:03}{film.file.suffix}")


def earlier_frames(film: Destination) -> list[Destination]:
    """Refuses any other file that the frames would replace, or be mixed up with."""
    frame(film, 1).check()
    return check_series(frame(film, number) for number in range(1, _MOST_NUMBERS + 1))


def check_series(places: Iterable[Destination]) -> list[Destination]:
    """Gives those that hold earlier output, and refuses if any holds something else."""
    taken = [place for place in places if os.path.lexists(place.file)]
    for place in taken:
        place.check()
        if not _is_stamped(place.file):
            message = tr(
                "“{file}” is in the way. It is not from an earlier export, or has been changed since. "
                "Move it, or choose another name."
            )
            raise NormvizError(message.format(file=place.file))
    return taken


def write_series(figures: Mapping[Destination, bytes]) -> None:
    check_series(figures)
    write_files({place.file: _stamped(place.file, content) for place, content in figures.items()})


def write_frames(film: Destination, frames: list[bytes]) -> None:
    figures = {frame(film, number): content for number, content in enumerate(frames, start=1)}
    stale = [place for place in earlier_frames(film) if place not in figures]
    write_series(figures)
    for place in stale:
        remove(place.file)


def _stamped(file: Path, content: bytes) -> bytes:
    digest = hashlib.sha256(os.fsencode(file.name) + content).hexdigest()
    note = _as_comment(file, f"normviz series {digest}".encode())
    # After everything whose place in the file is recorded: before PNG's last chunk, and PDF's last lines.
    at = {".png": len(content) - 12, ".pdf": content.rfind(b"startxref")}.get(
        file.suffix.lower(), len(content)
    )
    return content[:at] + note + content[at:]


def _as_comment(file: Path, stamp: bytes) -> bytes:
    match file.suffix.lower():
        case ".png":
            chunk = b"tEXtComment\0" + stamp
            return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
        case ".pdf":
            return b"% " + stamp + b"\n"
        case _:
            return b"<!-- " + stamp + b" -->\n"


def _is_stamped(file: Path) -> bool:
    try:
        content = file.read_bytes()
    except OSError:
        return False
    found = _STAMP.search(content, max(len(content) - 200, 0))
    return found is not None and content == _stamped(file, content.replace(_as_comment(file, found[0]), b""))
