"""Tells whether a scene file has changed. Its time would not do: copying and syncing change that alone."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

Fingerprint = tuple[tuple[str, int, int], ...]


def fingerprint(members: Iterable[zipfile.ZipInfo]) -> Fingerprint:
    return tuple((member.filename, member.file_size, member.CRC) for member in members)


def fingerprint_of(file: Path) -> Fingerprint:
    try:
        with zipfile.ZipFile(file) as archive:
            return fingerprint(archive.infolist())
    except (OSError, zipfile.BadZipFile, NotImplementedError, ValueError):
        return ()
