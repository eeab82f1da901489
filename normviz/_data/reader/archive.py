"""How large a compressed workbook really is, found in small pieces before calamine sees it.

calamine fills in the whole rectangle around a sheet's cells, and ends the process if memory runs out. One
cell typed in the far corner of a tiny file is enough for that.
"""

import io
import re
import zipfile
from typing import IO

from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import MAX_BYTES, check_extent
from normviz._data.reader.ods import Merge, survey_ods

_PIECE = 1 << 18
# Sheets of real data shrink about tenfold, and very regular ones some hundredfold.
_SUSPECT_BYTES, _SUSPECT_RATIO = 100_000_000, 400
# Cells that only carry a format close their own tag, and take no room.
_CELL_WITH_VALUE = re.compile(rb"""[<:]c\s(?:[^<>]*\s)??r=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>(?!</)""")


def check_archive(data: bytes) -> dict[str, list[Merge]] | None:
    """Returns the merged cells of an ods file's sheets, which are met on the way, and None for xlsx."""
    merges = None
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        is_ods = "content.xml" in names
        if not is_ods and "xl/workbook.xml" not in map(str.lower, names):
            raise NormvizError(
                tr("The file is an archive, but not an xlsx or ods workbook. Unpack it, or save it as one.")
            )
        size = sum(member.file_size for member in archive.infolist())
        limit = min(MAX_BYTES, max(_SUSPECT_BYTES, _SUSPECT_RATIO * len(data)))
        if size > limit:
            message = tr(
                "The workbook is too large: it unpacks to {size:,} bytes, "
                "and the limit for a file of its size is {limit:,}."
            )
            raise NormvizError(message.format(size=size, limit=limit))
        # zipfile stops at a member's declared size and then checks its sum, so a false size is caught.
        for member in archive.infolist():
            with archive.open(member) as stream:
                if is_ods and member.filename == "content.xml":
                    merges = survey_ods(stream)
                else:
                    _check_xlsx_part(stream)
    return merges


def _check_xlsx_part(stream: IO[bytes]) -> None:
    rows = columns = counted_rows = 0
    carried = b""
    while piece := stream.read(_PIECE):
        checkpoint()
        if found := _CELL_WITH_VALUE.findall(carried + piece):
            letters, numbers = zip(*found, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        counted_rows += piece.count(b"<row>")  # positions are optional
        check_extent(max(rows, counted_rows), max(columns, 1))
        carried = piece[-1000:]


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
