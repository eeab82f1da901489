"""The size and look of an exported figure."""

import math
from dataclasses import dataclass, replace

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.limits import check_range
from normviz._views.kit.theme import GREYS, LIGHT, Theme

UNITS_PER_INCH = 96  # figures are laid out in the units of an ordinary screen
_MOST_PIXELS = 150_000_000
_LEAST_PANEL = 420, 340
_LEAST_IN_HANDOUT = 370, 290
_TALLEST = 9.0  # inches


@dataclass(frozen=True)
class Page:
    """`width` and `height` are in inches. `zoom` scales type and lines, where there is room for that."""

    width: float
    height: float
    dpi: float = 300
    zoom: float = 1.0
    theme: Theme = LIGHT
    transparent: bool = False
    for_paper: bool = False  # bare unless the scene says otherwise, and with the models' names
    grows: bool = False  # taller, for a view that needs it
    for_handout: bool = False  # nothing asks to be dragged, and the sentences are left to a caption

    def __post_init__(self) -> None:
        check_range("dpi", self.dpi, 10, 2400)
        if not 0.2 <= min(self.width, self.height) <= max(self.width, self.height) <= 100:
            raise NormvizError(tr("A figure’s sides must be from 0.2 to 100 inches long."))

    @property
    def pixels(self) -> tuple[int, int]:
        width, height = round(self.width * self.dpi), round(self.height * self.dpi)
        if width * height > _MOST_PIXELS:
            raise NormvizError(
                tr("{width:,} × {height:,} pixels is too large. Lower the size or the dpi.").format(
                    width=width, height=height
                )
            )
        return width, height

    def with_room_for(self, pixels: float) -> "Page":
        """Tall enough for a view of that height, if it may grow and a printed page can hold it."""
        height = round(pixels * self.zoom / UNITS_PER_INCH, 2)
        return replace(self, height=height) if self.grows and self.height < height <= _TALLEST else self

    def grid(self, count: int) -> tuple[int, int, float]:
        """How many panels go across and down, and the zoom at which none is too cramped to lay out."""
        least = _LEAST_IN_HANDOUT if self.for_handout else _LEAST_PANEL

        def room(across: int) -> float:
            sides = self.width / across / least[0], self.height / math.ceil(count / across) / least[1]
            return UNITS_PER_INCH * min(sides)

        across = max(range(1, count + 1), key=room)
        return across, math.ceil(count / across), min(self.zoom, room(across))


def preset_names() -> dict[str, str]:
    return {
        "standard": tr("Standard"),
        "slide": tr("Slide"),
        "paper": tr("Paper column"),
        "greys": tr("Print in greys"),
    }


def preset(name: str, panels: int) -> Page:
    across = 2 if panels == 4 else min(panels, 3)
    standard = Page(7 * across, 5.4 * math.ceil(panels / across), 240)
    return {
        "standard": standard,
        "slide": Page(40 / 3, 7.5, 144, 1.5 if panels == 1 else 1.2),
        "paper": Page(3.4, 2.8 * panels, 600, 0.68, for_paper=True, grows=panels == 1),
        "greys": replace(standard, theme=GREYS, dpi=300),
    }[name]
