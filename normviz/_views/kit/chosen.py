"""For a view of several plots, whose `panels` option leaves some of them out."""

from collections.abc import Collection, Iterable, Mapping

from normviz._views.kit.figure import Figure
from normviz._views.kit.plot import Layer, Plot


def chosen(plots: Mapping[str, Plot], panels: Collection[str]) -> list[Plot]:
    """Those that are ticked, or else the first."""
    return [plot for name, plot in plots.items() if name in panels] or list(plots.values())[:1]


def set_key(figure: Figure, entries: Iterable[tuple[Layer, str]]) -> None:
    """Of the plots that are placed, with each text once."""
    shown: dict[str, Layer] = {}
    for layer, text in entries:
        if layer.plot in figure.placed:
            shown.setdefault(text, layer)
    figure.key.set((layer, text) for text, layer in shown.items())
