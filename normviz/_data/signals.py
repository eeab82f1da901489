"""Signals and grey pictures: the samples, a user's photograph, or a column of a table."""

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._base.errors import NormvizError
from normviz._base.resources import resource
from normviz._base.text import tr
from normviz._data.phantom import phantom
from normviz._data.table import Source
from normviz._engine.lazy import lazy

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
SIDE = 256  # a larger picture is scaled down to this, so that a drag of α stays live
MOST_PIXELS = 80_000_000
LEAST_SIDE, MOST_SAMPLES = 8, SIDE**2


class SignalSource(ABC):
    """Somewhere a signal or a picture comes from. Sources are frozen and hashable."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def read(self) -> "Signal": ...


@dataclass(frozen=True, eq=False, repr=False)
class Signal(SignalSource):
    """1-D or 2-D. A NaN is a sample that was never measured."""

    values: Floats
    origin: SignalSource | str  # what it was read from, or just a title
    levels: tuple[float, float] = (0.0, 1.0)  # a picture's black and white; a signal's range as it was read
    notices: tuple[str, ...] = ()
    credit: str = ""

    def __post_init__(self) -> None:
        values, about = (
            read_only(self.values),
            {"name": self.title, "least": LEAST_SIDE, "most": MOST_SAMPLES},
        )
        if values.ndim not in (1, 2) or min(values.shape) < LEAST_SIDE:
            message = tr("“{name}” is too small: it needs at least {least} samples along each side.")
        elif values.size > MOST_SAMPLES:
            message = tr("“{name}” is too long for a signal: the limit is {most:,} samples.")
        elif np.isnan(values).all() or not 1e-40 < self.levels[1] - self.levels[0] < 1e40:
            message = tr("“{name}” has no values, or they are too large or too small to work with.")
        else:
            return
        raise NormvizError(message.format(**about))

    @property
    def title(self) -> str:
        return self.origin if isinstance(self.origin, str) else self.origin.title

    @property
    def source(self) -> SignalSource:
        return self if isinstance(self.origin, str) else self.origin

    @property
    def cells(self) -> int:
        return self.values.size

    @lazy
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.values).any())

    def read(self) -> "Signal":
        return self


@dataclass(frozen=True)
class SignalSample(SignalSource):
    id: str

    @property
    def title(self) -> str:
        return {
            "camera": tr("Photograph: camera"),
            "phantom": tr("Picture: head phantom"),
            "steps": tr("Signal: steps and a ramp"),
            "spikes": tr("Signal: spikes"),
        }[self.id]

    def read(self) -> Signal:
        match self.id:
            case "camera":
                credit = tr("By Lav Varshney (CC0), from scikit-image.")
                return Signal(_grey(resource("samples", "camera.png"))[0], self, credit=credit)
            case "phantom":
                return Signal(phantom(SIDE), self, credit=tr("Shepp and Logan’s, from its ten ellipses."))
            case "steps":
                plateaus = np.repeat([0.1, 0.8, 0.35, 1.0, 0.0], [30, 36, 32, 22, 30])
                return Signal(np.concatenate([plateaus, np.linspace(0, 0.8, 76), np.full(30, 0.25)]), self)
        spikes = np.zeros(SIDE)
        spikes[[24, 61, 70, 112, 150, 161, 203, 232]] = 0.7, 1.0, 0.6, 0.35, 0.85, 0.5, 0.9, 0.45
        return Signal(spikes, self)


SIGNALS = {name: SignalSample(name) for name in ("camera", "phantom", "steps", "spikes")}


@dataclass(frozen=True, eq=False)
class PictureFile(SignalSource):
    """Equal only to itself, so that opening a file again reads it again."""

    path: Path

    @property
    def title(self) -> str:
        return self.path.name

    def read(self) -> Signal:
        values, notices = _grey(self.path)
        return Signal(values, self, notices=notices)


@dataclass(frozen=True)
class ColumnSignal(SignalSource):
    """A table's column, in the order of its rows."""

    table: Source
    name: str

    @property
    def title(self) -> str:
        return f"{self.table.title}: {self.name}"

    def read(self) -> Signal:
        column = self.table.read().column(self.name)
        if column.kind != "number":
            message = tr("“{name}” cannot be a signal, since it does not hold numbers alone.")
            raise NormvizError(f"{message.format(name=column.name)} {column.fault}".strip())
        values = np.where(np.isfinite(column.values), column.values, np.nan)
        low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        gaps = int(np.isnan(values).sum())
        notices = (tr("Missing cells, to be filled in: {count:,}.").format(count=gaps),) if gaps else ()
        return Signal(values, self, (low, high if high > low else low + (abs(low) or 1)), notices)


def _grey(file: Path) -> tuple[Floats, tuple[str, ...]]:
    """From 0 to 1, upright and no larger than `SIDE`; and the notices of that."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # slow to import

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of a size that is refused below, or of damaged metadata
            with Image.open(file, formats=("PNG", "JPEG")) as opened:
                (width, height), is_coloured = opened.size, Image.getmodebase(opened.mode) != "L"
                if width * height > MOST_PIXELS:
                    raise Image.DecompressionBombError
                opened.draft(None, (2 * SIDE, 2 * SIDE))
                image = ImageOps.exif_transpose(opened)
                white = 65535 if image.mode.startswith("I") else 255
                if white == 255 and image.has_transparency_data:
                    image = Image.alpha_composite(
                        Image.new("RGBA", image.size, "white"), image.convert("RGBA")
                    )
                image = (image if white > 255 else image.convert("L")).convert("F")
                image.thumbnail((SIDE, SIDE), Image.Resampling.BOX, reducing_gap=None)
    except Image.DecompressionBombError:
        cause = tr("It is too large: the limit is {most:,} pixels.").format(most=MOST_PIXELS)
    except UnidentifiedImageError:
        cause = tr("It is damaged, or is not a PNG or JPEG picture.")
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or tr("It is damaged ({detail}).").format(detail=error)
    else:
        notices = [tr("The picture was made grey.")] * is_coloured
        if max(width, height) > SIDE:
            notices.append(
                tr("The picture was scaled down to {width} × {height} pixels.").format(
                    width=image.width, height=image.height
                )
            )
        return np.asarray(image, dtype=float) / white, tuple(notices)
    raise NormvizError(tr("Cannot open the picture “{file}”: {cause}").format(file=file, cause=cause))
