"""Colours, type and line widths. A role has one colour everywhere, and so has a feature."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPen

from normviz._base.resources import resource
from normviz._base.text import tr
from normviz._views.kit.notation import respelt, verbatim

_DASHES = {"solid": [], "dashed": [4.0, 2.5], "dotted": [1.0, 2.0]}
MODEL_DASHES = ("solid", "dashed", "dotted")


@dataclass(frozen=True)
class Theme:
    paper: str
    panel: str
    ink: str
    muted: str
    faint: str
    loss: str
    penalty: str
    solution: str
    unpenalised: str
    truth: str
    second: str  # the second model, and whatever else is set beside the first for comparison
    third: str
    features: tuple[str, ...]
    scale: float = 1.0  # of type, lines and markers together
    notation: str = "alpha"

    def spelt(self, text: str) -> str:
        """As it is painted. Everything up to then is written with α and w."""
        return respelt(text) if self.notation == "lambda" else text

    def verbatim(self, text: str) -> str:
        """A user's own words, which `spelt` then leaves alone."""
        return verbatim(text) if self.notation == "lambda" else text

    def feature(self, place: int | None) -> str:
        """The colour at a place in the palette (see `Features.leaders`), or grey for None."""
        return self.muted if place is None else self.features[place % len(self.features)]

    def model(self, place: int) -> str:
        """The colour of the model at this place in the scene. It goes with `MODEL_DASHES`."""
        return (self.penalty, self.second, self.third)[place]

    def font(self, size: float = 13, bold: bool = False) -> QFont:
        return QFont(_font(round(size * self.scale), bold))

    def pen(self, colour: str | QColor, width: float = 1.0, dash: str = "solid") -> QPen:
        """Widths up to 1 stay as they are at any scale: Qt draws those many times faster."""
        pen = QPen(QColor(colour), width * self.scale if width > 1 else width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if _DASHES[dash]:
            pen.setDashPattern(_DASHES[dash])
        return pen


@lru_cache(maxsize=4096)
def text_width(theme: Theme, text: str, size: float = 13, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(size, bold)).horizontalAdvance(theme.spelt(text))


def fitting_size(theme: Theme, text: str, width: float, bold: bool = False) -> float:
    """The usual size of type, or a little less if the text then fits."""
    return next((size for size in (13, 12, 11) if text_width(theme, text, size, bold) <= width), 11)


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(_font_families())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Inter would otherwise redraw a name such as a->b or 3x4, and a PDF would lose its text.
    font.setFeature(QFont.Tag("calt"), 0)
    # Hinted text changes width with the resolution, and an export would no longer match the screen.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@cache
def _font_families() -> list[str]:
    """Inter, then the font for Chinese and for the symbols that Inter lacks."""
    loaded = [QFontDatabase.addApplicationFont(str(file)) for file in sorted(resource("fonts").glob("*.otf"))]
    return list(dict.fromkeys(QFontDatabase.applicationFontFamilies(font)[0] for font in loaded))


# The hues come from the Okabe-Ito and Tol palettes for colour-blind viewers, adjusted for contrast.
LIGHT = Theme(
    paper="#ffffff",
    panel="#f3f4f6",
    ink="#1c2128",
    muted="#636c76",
    faint="#d5d9de",
    loss="#0072b2",
    penalty="#d55e00",
    solution="#1c2128",
    unpenalised="#57708a",
    truth="#009e73",
    second="#a0439b",
    third="#332288",
    features=(
        *("#117733", "#aa4499", "#332288", "#cc6677", "#7a5a2b"),
        *("#3a9fd0", "#882255", "#22988a", "#c48a00", "#84841f"),
    ),
)
DARK = Theme(
    paper="#16191e",
    panel="#23272e",
    ink="#e8ebef",
    muted="#9aa4af",
    faint="#3c434c",
    loss="#56b4e9",
    penalty="#f5883a",
    solution="#ffffff",
    unpenalised="#9db4cc",
    truth="#35c79b",
    second="#d98ad4",
    third="#f0c642",
    features=(
        *("#5fc27e", "#dd88cf", "#a596f5", "#f09aa8", "#c9a66b"),
        *("#9adcf5", "#e0608f", "#44ccb8", "#f0c642", "#bcc24a"),
    ),
)
CONTRAST = replace(
    DARK,
    paper="#000000",
    panel="#000000",
    ink="#ffffff",
    muted="#ffffff",
    faint="#8a8a8a",
    loss="#5cd3ff",
    penalty="#ffb000",
    unpenalised="#d6e6f5",
    truth="#4dffb8",
    second="#ff9cf5",
    third="#ffff66",
)
GREYS = replace(
    LIGHT,
    ink="#000000",
    muted="#666666",
    faint="#d8d8d8",
    loss="#777777",
    penalty="#222222",
    solution="#000000",
    unpenalised="#555555",
    truth="#888888",
    second="#4a4a4a",
    third="#777777",
    features=("#000000", "#7a7a7a", "#3d3d3d", "#929292", "#5c5c5c"),
)
THEMES = {"light": LIGHT, "dark": DARK, "contrast": CONTRAST}


def theme_names() -> dict[str, str]:
    return {"light": tr("Light"), "dark": tr("Dark"), "contrast": tr("High contrast")}
