"""From a path or pasted text to a grid of cells, and on to a Table."""

import codecs
import re
import stat
from dataclasses import replace
from pathlib import Path

import charset_normalizer

from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import language, tr
from normviz._data.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, SPARE_ROWS
from normviz._data.reader.assemble import assemble
from normviz._data.reader.delimited import Delimited, count_bytes
from normviz._data.reader.workbook import SIGNATURES, Sheet
from normviz._data.reading import Reading
from normviz._data.table import Source, Table, doubting, listing

# charset-normalizer judges by how much a sample looks like prose, which a table does not: it takes sound
# UTF-8 with a € or a − in it for mojibake. Given one character to judge, and no threshold to fail, it goes by
# which of these can decode the whole file.
_UNICODE = ["utf_8", "utf_16", "utf_32"]
# GB18030 decodes most Western text too, so it is a candidate only where the interface is Chinese.
_ENCODINGS = {"en": [*_UNICODE, "gb2312", "cp1252"], "zh": [*_UNICODE, "gb18030", "cp1252"]}
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_MARKUP = re.compile(rb"\s*(%PDF-|<(\?xml|!doctype|html|table)|\{\s*\"|\{\\rtf|\[\s*[\[{])", re.IGNORECASE)


def read_file(path: Path, reading: Reading, source: Source) -> Table:
    try:
        data = _contents(path)
        if data.startswith(SIGNATURES):
            return _read_workbook(data, reading, source)
        if reading.sheet is not None:
            raise NormvizError(tr("“{name}” is a text file, so it has no sheets.").format(name=path.name))
        data, encoding = _as_utf8(data, reading.encoding, path.name)
        notices = [_guess_notice(encoding)] if reading.encoding is None and encoding != "utf-8" else []
        doubt = notices[0] if notices and not encoding.startswith("utf") else ""
        with doubting(doubt):
            table = _read_utf8(data, replace(reading, encoding=encoding), source, notices, is_file=True)
        return replace(table, doubt=doubt)
    except MemoryError:
        raise NormvizError(
            tr("There is not enough memory to read “{name}”.").format(name=path.name)
        ) from None


def _guess_notice(encoding: str) -> str:
    message = tr(
        "The text was read as {encoding}, which is a guess. If names look wrong, set another encoding, "
        "such as {other} (on the command line, --encoding {other})."
    )
    return message.format(encoding=encoding, other="cp1252" if encoding.startswith("gb") else "gb18030")


def read_text(text: str, reading: Reading, source: Source) -> Table:
    return _read_utf8(text.encode(errors="replace"), reading, source, [], is_file=False)


def _contents(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise NormvizError(tr("“{path}” is a folder or a device, not a file.").format(path=path))
        if status.st_size > MAX_BYTES:
            message = tr("“{name}” is too large: it has {size:,} bytes, and the limit is {limit:,}.")
            raise NormvizError(message.format(name=path.name, size=status.st_size, limit=MAX_BYTES))
        if status.st_size > 2 * MAX_CELLS:
            _count_before_reading(path)
        return path.read_bytes()
    except FileNotFoundError:
        raise NormvizError(tr("There is no file “{path}”.").format(path=path)) from None
    except NormvizError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise NormvizError(
            tr("“{path}” cannot be read: {reason}.").format(path=path, reason=reason)
        ) from None


def _count_before_reading(path: Path) -> None:
    """Refuse a huge text file by its lines and separators, without holding it in memory."""
    lines, separators = 0, dict.fromkeys(b",;\t", 0)
    with path.open("rb") as file:
        while (piece := file.read(1 << 20)) and not (
            file.tell() == len(piece) and piece.startswith(SIGNATURES)
        ):
            checkpoint()
            lines += count_bytes(piece, ord("\n"))
            if lines > MAX_ROWS + SPARE_ROWS:
                message = tr(
                    "The table has more than {limit:,} rows, which is the limit. Use a sample of its rows."
                )
                raise NormvizError(message.format(limit=MAX_ROWS))
            for separator in separators:
                separators[separator] += count_bytes(piece, separator)
            if max(separators.values()) > MAX_CELLS + 2 * MAX_ROWS:
                raise NormvizError(
                    tr("The table has more than {limit:,} cells, which is the limit.").format(limit=MAX_CELLS)
                )


def _as_utf8(data: bytes, encoding: str | None, name: str) -> tuple[bytes, str]:
    checkpoint(0.02)
    if encoding is None:
        match = charset_normalizer.from_bytes(
            data, steps=1, chunk_size=1, threshold=99, cp_isolation=_ENCODINGS[language()]
        ).best()
        text, encoding = (str(match), match.encoding) if match is not None else (None, "")
    else:
        try:
            text = data.decode(encoding)
        except UnicodeError:
            message = tr("“{name}” is not {encoding} text. Set another encoding, or let it be guessed.")
            raise NormvizError(message.format(name=name, encoding=encoding)) from None
    if text is None or len(_CONTROL.findall(text[:4000])) > len(text[:4000]) / 100:
        message = tr(
            "“{name}” is not text or a workbook that can be read. Save the table as CSV, xlsx, xls or ods, "
            "unpack it if it is compressed, or set its encoding."
        )
        raise NormvizError(message.format(name=name))
    encoding = codecs.lookup(encoding).name
    return (data if encoding == "utf-8" else text.encode(errors="replace")), encoding


def _read_utf8(data: bytes, reading: Reading, source: Source, notices: list[str], *, is_file: bool) -> Table:
    checkpoint(0.08)
    data = data.removeprefix(codecs.BOM_UTF8)
    if not re.search(rb"[^\s\0\x1a]", data):
        raise NormvizError(tr("“{name}” is empty.").format(name=source.title))
    if reading.separator is None and _MARKUP.match(data):
        message = tr("“{name}” holds a document, such as HTML, JSON or PDF. Save its table as CSV or xlsx.")
        raise NormvizError(message.format(name=source.title))
    grid = Delimited(data, reading.separator, reading.header_row, is_file=is_file)
    if reading.separator is None and grid.separator not in ",\t":
        message = (
            tr("Cells were split at spaces.")
            if grid.separator == " "
            else tr("Cells were split at “{mark}”.")
        )
        notices.append(message.format(mark=grid.separator))
    return assemble(grid, reading, source, notices)


def _read_workbook(data: bytes, reading: Reading, source: Source) -> Table:
    sheet = Sheet(data, reading.sheet, reading.header_row)
    notices = []
    if reading.sheet is None and len(sheet.names) > 1:
        others = listing([name for name in sheet.names if name != sheet.name])
        message = tr("The sheet “{name}” was read. The workbook also has {others}.")
        notices.append(message.format(name=sheet.name, others=others))
    reading = replace(reading, sheet=sheet.name, encoding=None)
    if text := sheet.as_one_column_of_text():
        table = _read_utf8(text.encode(errors="replace"), reading, source, notices, is_file=False)
    else:
        table = assemble(sheet, reading, source, notices)
    return replace(table, sheets=sheet.names)
