"""Standard output and error, either of which may be closed, full, or a pipe that nobody reads."""

import errno
import io
import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from typing import Any, TextIO

from normviz._base.errors import NormvizError
from normviz._base.text import tr

# Characters that fit any pipe's buffer. Windows does not tell how much of a longer write was read.
_PIECE = 1000


@contextmanager
def standard_streams() -> Iterator[None]:
    """Make both streams safe to write any text to, for libraries too."""
    # A file opened later would take a closed stream's descriptor, and with it Qt's warnings.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe's own code page has no α, nor most names.
        if isinstance(stream, io.TextIOWrapper) and not (stream is sys.stderr and stream.isatty()):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.stderr is not None:
        yield
        return
    # `print` takes None for standard output.
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):  # noqa: PTH123
        yield


def write_output(text: str) -> None:
    """Write all of a command's result, or refuse. A reader such as `head` may take some and leave."""
    if sys.stdout is None:
        raise NormvizError(tr("Cannot write to standard output: it is closed."))
    written = 0
    try:
        for count in _writing(sys.stdout, text):
            written += count
    except OSError as error:
        if not _is_closed_pipe(error):
            message = tr("Cannot write to standard output: {cause}.")
            raise NormvizError(message.format(cause=error.strerror or error)) from error
        if not written:
            raise NormvizError(tr("Cannot write to standard output: it is closed.")) from error


def tell(lines: Iterable[str]) -> None:
    """Write to standard error. If that fails, there is nowhere left to say so."""
    with suppress(OSError):
        sum(_writing(sys.stderr, "".join(f"{line}\n" for line in lines)))


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _writing(stream: TextIO, text: str) -> Iterator[int]:
    """Yields how much each write took.

    It goes beneath Python's own layers. Unbuffered, they drop the rest of a short write without a word.
    Buffered, they keep what failed and fail again at exit.
    """
    if not isinstance(stream, io.TextIOWrapper):
        yield stream.write(text)
        return
    stream.flush()
    raw: Any = getattr(stream.buffer, "raw", stream.buffer)
    for start in range(0, len(text), _PIECE):
        rest = (
            text[start : start + _PIECE].replace("\n", os.linesep).encode(stream.encoding, "backslashreplace")
        )
        while rest:
            if count := raw.write(rest):
                rest = rest[count:]
                yield count
            else:  # a full pipe that its owner made non-blocking
                time.sleep(0.01)
