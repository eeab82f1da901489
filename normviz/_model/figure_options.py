"""How views are finished for print. An option's flag, keyword, control and check follow from here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.allowed import SWITCH, Allowed, Between, Limits, OneOf, Text


@dataclass(frozen=True)
class Declaration:
    allowed: Allowed
    label: Callable[[], str]  # of its control
    help: str  # of its flag


def _option(default: Any, allowed: Allowed, label: Callable[[], str], help: str) -> Any:
    return field(default=default, metadata={"declaration": Declaration(allowed, label, help)})


@dataclass(frozen=True)
class AxesOptions:
    """One view's. Labels and limits are for the first panel on show, and those that share its axes."""

    xlabel: str | None = _option(None, Text(), lambda: tr("x label"), "in place of the x axis's own")
    xlim: tuple[float, float] | None = _option(None, Limits(), lambda: tr("x limits"), "of the x axis")
    ylabel: str | None = _option(None, Text(), lambda: tr("y label"), "in place of the y axis's own")
    ylim: tuple[float, float] | None = _option(None, Limits(), lambda: tr("y limits"), "of the y axis")
    panel: int | None = _option(
        None, Between(1, 99, whole=True), lambda: tr("Panel"), "that one alone, counted from 1"
    )


@dataclass(frozen=True)
class FigureOptions:
    title: str | None = _option(None, Text(), lambda: tr("Title"), "above the figure")
    bare: bool | None = _option(
        None,
        SWITCH,
        lambda: tr("Bare: no sentence, cursor or handles"),
        "no sentence, cursor or handles; default: only with the paper preset",
    )
    notation: str = _option(
        "alpha",
        OneOf(("alpha", "lambda")),
        lambda: tr("Notation"),
        "lambda writes λ and β for α and w. Only the symbol changes, not the number",
    )
    axes: frozenset[tuple[str, AxesOptions]] = frozenset()  # by view instance

    def axes_of(self, instance: str) -> AxesOptions:
        return dict(self.axes).get(instance, AxesOptions())

    def value(self, name: str, instance: str) -> Any:
        return getattr(self if name in WHOLE_FIGURE else self.axes_of(instance), name)

    def changed(self, changes: Mapping[str, object], instances: Iterable[str] = ()) -> "FigureOptions":
        """Checked. Those of the axes go to each of `instances`, and None restores a default."""
        values: dict[str, Any] = {name: _checked(name, value) for name, value in changes.items()}
        whole = {name: values.pop(name) for name in WHOLE_FIGURE if name in values}
        axes = dict(self.axes) | {each: replace(self.axes_of(each), **values) for each in instances}
        return replace(
            self, **whole, axes=frozenset(each for each in axes.items() if each[1] != AxesOptions())
        )

    def for_other_data(self) -> "FigureOptions":
        return FigureOptions(bare=self.bare, notation=self.notation)


def _declared(kind: type[Any]) -> dict[str, Declaration]:
    return {each.name: each.metadata["declaration"] for each in fields(kind) if each.metadata}


WHOLE_FIGURE, EACH_VIEW = _declared(FigureOptions), _declared(AxesOptions)
FIGURE_OPTIONS = WHOLE_FIGURE | EACH_VIEW


def not_default(options: FigureOptions | AxesOptions) -> dict[str, Any]:
    values = {name: getattr(options, name) for name in _declared(type(options))}
    return {name: value for name, value in values.items() if value != getattr(type(options), name)}


def _checked(name: str, value: object) -> object:
    if name not in FIGURE_OPTIONS:
        raise NormvizError(tr("A figure has no option “{name}”.").format(name=name))
    if value is None:
        return FigureOptions().value(name, "")
    if value not in (allowed := FIGURE_OPTIONS[name].allowed):
        message = tr("The figure’s option “{name}” must be {allowed}, not {value}.")
        raise NormvizError(message.format(name=name, allowed=allowed, value=f"{value!r:.60}"))
    return value
