"""From a path or pasted text to a grid of cells, and on to a Table."""

import codecs
import io
import re
import stat
from dataclasses import replace
from itertools import islice
from pathlib import Path

import charset_normalizer

from normviz._base.errors import NormvizError
from normviz._base.notices import Notice, Remedy
from normviz._base.progress import checkpoint
from normviz._base.text import language, tr
from normviz._data.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, SPARE_ROWS
from normviz._data.reader.assemble import assemble
from normviz._data.reader.delimited import Delimited, count_bytes
from normviz._data.reader.spellings import tidy
from normviz._data.reader.typed_files import (
    OLD_STATA_ENCODING,
    format_of,
    hides_its_encoding,
    read_typed_file,
)
from normviz._data.reader.workbook import SIGNATURES, Sheet
from normviz._data.reading import Reading
from normviz._data.table import Source, Table, doubting, listing

# charset-normalizer judges by how much a sample looks like prose, which a table does not: it takes sound
# UTF-8 with a € or a − in it for mojibake. Given one character to judge, and no threshold to fail, it goes by
# which of these can decode the whole file.
_UNICODE = ["utf_8", "utf_16", "utf_32"]
# GB18030 decodes most Western text too, so it is a candidate only where the interface is Chinese.
_ENCODINGS = {"en": [*_UNICODE, "gb2312", "cp1252"], "zh": [*_UNICODE, "gb18030", "cp1252"]}
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
_PAIR = re.compile(rb"(\d{1,12}):[-+]?\.?\d[\d.]*(?:[eE][-+]?\d+)?")
_LABEL = re.compile(rb"[-+\d.,eE]+")
_CLOCK = re.compile(rb"\d{1,3}:[0-5]\d(\.\d+)?")
_MARKUP = re.compile(rb"\s*(%PDF-|<(\?xml|!doctype|html|table)|\{\s*\"|\{\\rtf|\[\s*[\[{])", re.IGNORECASE)


def read_file(path: Path, reading: Reading, source: Source) -> Table:
    try:
        data = _contents(path)
        if data.startswith(SIGNATURES):
            return _read_workbook(data, reading, source)
        if format_of(data):
            return _with_doubt(read_typed_file(path, data, reading, source), data, reading)
        if reading.sheet is not None:
            raise NormvizError(tr("“{name}” is a text file, so it has no sheets.").format(name=path.name))
        data, encoding = _as_utf8(data, reading.encoding, path.name)
        notices = [_guess_notice(encoding, data)] if reading.encoding is None and encoding != "utf-8" else []
        doubt = notices[0] if notices and not encoding.startswith("utf") else ""
        with doubting(doubt):
            table = _read_utf8(data, replace(reading, encoding=encoding), source, notices, is_file=True)
        return replace(table, doubt=doubt)
    except MemoryError:
        raise NormvizError(
            tr("There is not enough memory to read “{name}”.").format(name=path.name)
        ) from None


def _with_doubt(table: Table, data: bytes, reading: Reading) -> Table:
    """Stata before version 14 does not say what encoding its files have."""
    if reading.encoding is not None or not hides_its_encoding(data):
        return table
    texts = (text for column in table.columns for text in (column.name, *column.levels))
    if (word := next((text for text in texts if not text.isascii()), None)) is None:
        return table
    doubt = _guess_notice(OLD_STATA_ENCODING, word.encode(errors="replace"))
    return replace(table, notices=(doubt, *table.notices), doubt=doubt)


def _guess_notice(encoding: str, data: bytes) -> str:
    """With a word that the guess decided, by which the user can judge it."""
    start = _NOT_ASCII.search(data)
    near = data[max(start.start() - 12, 0) : start.start() + 60].decode(errors="ignore") if start else ""
    word = next((word for word in re.split(r'[,;"|\s]', near, flags=re.ASCII) if not word.isascii()), None)
    if word is None or encoding.startswith("utf"):
        return tr("The text was read as {encoding}.").format(encoding=encoding)
    message = tr(
        "The text was read as {encoding}, which is a guess, and gives “{word}”. "
        "If that looks wrong, set another encoding."
    )
    other = "cp1252" if encoding.startswith("gb") else "gb18030"
    remedy = Remedy(tr("Read as {encoding}").format(encoding=other), "encoding", other)
    return Notice(message.format(encoding=encoding, word=tidy(word)[:20]), remedy)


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
            file.tell() == len(piece) and (piece.startswith(SIGNATURES) or format_of(piece))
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
    if text is None:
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
    if reading.separator is None and _holds_sparse_pairs(data):
        message = tr(
            "“{name}” holds index:value pairs, as libsvm writes them. Save it as a full table in CSV."
        )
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


def _holds_sparse_pairs(data: bytes) -> bool:
    """Whether each of the first lines is a label and then pairs such as 3:0.5, with rising indexes."""
    lines = (line.partition(b"#")[0].split() for line in islice(io.BytesIO(data), 50))
    pairs = []
    for words in filter(None, lines):
        found = [
            _PAIR.fullmatch(word) for word in words[b":" not in words[0] :] if not word.startswith(b"qid:")
        ]
        indexes = [int(pair[1]) for pair in found if pair]
        if len(indexes) < len(found) or indexes != sorted(set(indexes)):
            return False
        if b":" not in words[0] and not _LABEL.fullmatch(words[0]):
            return False
        pairs += [pair[0] for pair in found if pair]
    return not all(map(_CLOCK.fullmatch, pairs))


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
