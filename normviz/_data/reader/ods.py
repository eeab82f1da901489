"""What calamine does not tell of an ods file: how far its sheets reach, and which cells are merged."""

from typing import IO
from xml.parsers import expat

from normviz._base.progress import checkpoint
from normviz._data.limits import check_extent

_PIECE = 1 << 18

# The first and the last cell, each as (row, column) from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]


def survey_ods(content: IO[bytes]) -> dict[str, list[Merge]]:
    """The merged cells of each sheet, by its name. A sheet that reaches past the limits is refused."""
    survey, parser = _Survey(), expat.ParserCreate()
    parser.StartElementHandler = survey.start
    while piece := content.read(_PIECE):
        checkpoint()
        parser.Parse(piece)
    return survey.merges


class _Survey:
    """Follows the repeat counts, with which a few bytes can stand for a million rows."""

    def __init__(self) -> None:
        self.merges: dict[str, list[Merge]] = {}
        self._sheet = ""
        self._rows = self._column = self._widest = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            left = self._column
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self._widest = max(self._widest, self._column)
                check_extent(self._rows, self._widest)
            height = int(attributes.get("table:number-rows-spanned", 1))
            width = int(attributes.get("table:number-columns-spanned", 1))
            if height > 1 or width > 1:
                top = self._rows - 1
                merge = (top, left), (top + height - 1, left + width - 1)
                self.merges.setdefault(self._sheet, []).append(merge)
        elif tag == "table:table-row":
            self._rows += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag == "table:table":
            self._sheet = attributes.get("table:name", "")
            self._rows = self._widest = 0
