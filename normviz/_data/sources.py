"""The user's own tables: files, pasted cells and DataFrames."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.reading import Reading
from normviz._data.samples import SAMPLES, Sample
from normviz._data.signals import SIGNALS
from normviz._data.table import Source, Table, listing

if TYPE_CHECKING:
    import pandas as pd

_GUESS = Reading()


class Rereadable(Source):
    """A dataclass whose reading takes guesses, which the user can correct."""

    reading: Reading

    def with_reading(self, **changes: Any) -> Self:
        return replace(self, reading=replace(self.reading, **changes))  # type: ignore[type-var]


@dataclass(frozen=True, eq=False)
class File(Rereadable):
    """Equal only to itself, so that opening a file again reads it again."""

    path: Path
    reading: Reading = _GUESS

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", Path(self.path))

    @property
    def title(self) -> str:
        return self.path.name

    def read(self) -> Table:
        from normviz._data.reader.files import read_file  # brings pandas, which is slow to import

        return read_file(self.path, self.reading, self)


@dataclass(frozen=True)
class Pasted(Rereadable):
    text: str = field(repr=False)
    reading: Reading = _GUESS

    @property
    def title(self) -> str:
        return tr("Pasted cells")

    def read(self) -> Table:
        from normviz._data.reader.files import read_text

        return read_text(self.text, self.reading, self)


@dataclass(frozen=True, eq=False)
class Frame(Rereadable):
    frame: "pd.DataFrame"
    reading: Reading = _GUESS

    @property
    def title(self) -> str:
        return "DataFrame"

    def read(self) -> Table:
        from normviz._data.reader.frame import read_frame

        return read_frame(self.frame, self.reading)


def source_for(where: str | os.PathLike[str], reading: Reading = _GUESS) -> Source:
    """The source that a path or `sample:NAME` names."""
    if not isinstance(where, str | os.PathLike):
        message = tr("The source must be a file’s path, a DataFrame or “sample:NAME”, not a {kind}.")
        raise NormvizError(message.format(kind=type(where).__name__))
    if isinstance(where, str) and where in (*SAMPLES, *SIGNALS) and not Path(where).exists():
        raise NormvizError(
            tr("There is no file “{name}”. For the sample, write sample:{name}.").format(name=where)
        )
    if not (isinstance(where, str) and where.startswith("sample:")):
        return File(Path(os.path.expanduser(where)), reading)  # noqa: PTH111  (Path's own can raise)
    name, _, settings = where.removeprefix("sample:").partition(":")
    sample = SAMPLES.get(name.strip().lower().replace("_", "-"))
    if name.strip().lower() in SIGNALS:
        message = tr("The sample “{name}” is a signal or a picture. It is no table, and has no settings.")
        raise NormvizError(message.format(name=name))
    if sample is None:
        message = tr("There is no sample “{name}”. The samples are {names}.")
        raise NormvizError(message.format(name=name, names=listing([*SAMPLES, *SIGNALS], 99)))
    if reading != _GUESS:
        raise NormvizError(tr("Reading options apply to files, not to samples."))
    return _with_settings(sample, name, settings) if settings else sample


def _with_settings(sample: Source, name: str, settings: str) -> Source:
    """`settings` are as in `sample:sparse:rows=50,noise=1`."""
    import msgspec

    given = {
        key.strip(): value.strip() for key, _, value in (each.partition("=") for each in settings.split(","))
    }
    if isinstance(sample, Sample):
        raise NormvizError(tr("The sample “{name}” is real data, and has no settings.").format(name=name))
    if unknown := [key for key in given if key not in vars(sample)]:
        message = tr("The sample “{name}” has no setting {unknown}. Its settings are {known}.")
        raise NormvizError(message.format(name=name, unknown=listing(unknown), known=", ".join(vars(sample))))
    try:
        return msgspec.convert(given, type(sample), strict=False)
    except msgspec.ValidationError as error:
        message = tr("A setting of the sample “{name}” is wrong: {cause}")
        raise NormvizError(message.format(name=name, cause=error)) from None
