"""Where an export goes. It never replaces an input."""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path

from normviz._base.errors import NormvizError
from normviz._base.files import check_writable
from normviz._base.resources import resource
from normviz._base.text import tr


@dataclass(frozen=True)
class Destination:
    file: Path
    inputs: frozenset[Path] = frozenset()

    @property
    def kind(self) -> str:
        return self.file.suffix.lower()

    @property
    def is_input(self) -> bool:
        """By identity, since a link or another spelling names the same file."""
        for each in (*self.inputs, *resource("samples").iterdir()):
            with contextlib.suppress(OSError):
                if self.file.samefile(each):
                    return True
        return False

    def check(self) -> None:
        if self.is_input:
            message = tr("Cannot write “{file}”: it is an input, and would be lost. Choose another name.")
            raise NormvizError(message.format(file=self.file))
        check_writable(self.file)

    def beside(self, name: str) -> "Destination":
        return replace(self, file=self.file.with_name(name))

    def within(self, name: str) -> "Destination":
        return replace(self, file=self.file / name)
