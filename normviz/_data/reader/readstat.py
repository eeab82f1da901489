"""Calls pyreadstat in a process of its own, since a damaged file can crash its C code.

This file is that process's script, so it imports nothing from normviz.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# The rows and columns that the file says it has; its columns by name, unless too large; their value labels.
Contents = tuple[tuple[int, int], dict[str, Any], dict[str, Any]]


def read(path: str, function: str, encoding: str, rows: str, cells: str) -> Contents:
    """Stata's .a to .z, and the codes that an SPSS file declares missing, come as gaps."""
    import pyreadstat

    def call(**options: Any) -> Any:
        with open(path, "rb") as file:  # noqa: PTH123
            return getattr(pyreadstat, function)(file, encoding=encoding or None, **options)

    _, about = call(metadataonly=True)
    shape = about.number_rows or 0, about.number_columns
    most = min(int(rows), int(cells) // max(shape[1] - 2, 1))
    if shape[0] > most:
        return shape, {}, {}
    # A file need not say how many rows it has. One more than is allowed is enough to refuse it.
    frame, about = call(row_limit=0 if shape[0] else most + 1)
    return shape, dict(frame.items()), about.variable_value_labels


def read_aside(arguments: list[str], waiting: Callable[[], None]) -> Contents:
    """`waiting` is called now and then, and may raise to give up. A failure raises RuntimeError."""
    if getattr(sys, "frozen", False):  # a stand-alone build has no Python to start
        return read(*arguments)
    pipe, environment = subprocess.PIPE, os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    command = [sys.executable, "-P", __file__, *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=environment
    ) as child:
        try:
            while True:
                waiting()
                with suppress(subprocess.TimeoutExpired):
                    output, errors = child.communicate(timeout=0.05)
                    break
        finally:
            child.kill()
    if child.returncode:
        last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(last_line.partition(": ")[2] or f"exit status {child.returncode}")
    contents: Contents = pickle.loads(output)
    return contents


if __name__ == "__main__":
    pickle.dump(read(*sys.argv[1:]), sys.stdout.buffer)
