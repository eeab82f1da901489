"""A loss's or a penalty's parameters. Each is declared once, and its keyword, flag and control follow."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, ClassVar, TypeVar

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_number


@dataclass(frozen=True)
class Parameter:
    """It lies from `low` to `high`. Without a `high`, it is finite and strictly above `low`."""

    symbol: str
    about: Callable[[], str]  # a short phrase, in the user's language
    low: float
    high: float = math.inf
    first: float | None = None  # where a control starts, if there is no default
    hint: Callable[[], str] = str  # ends the refusal of a value out of range

    def field(self, default: Any = MISSING) -> Any:
        """The dataclass field that holds it. A default of None leaves the choice to the data."""
        return field(default=default, metadata={"parameter": self})

    def checked(self, name: str, value: object) -> float:
        given = as_number(value, name)
        if math.isfinite(self.high):
            allowed = self.low <= given <= self.high
            message = tr("{name} must be from {low} to {high}, but it is {value}.")
        else:
            allowed = self.low < given < math.inf
            message = tr("{name} must be finite and above {low}, but it is {value}.")
        if not allowed:
            cause = message.format(name=name, low=f"{self.low:g}", high=f"{self.high:g}", value=value)
            raise NormvizError(f"{cause} {self.hint()}".strip())
        return given


@dataclass(frozen=True)
class Parametrised(ABC):
    id: ClassVar[str]

    def __post_init__(self) -> None:
        for name, parameter in self.declared().items():
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, parameter.checked(name, value))

    @classmethod
    @abstractmethod
    def title(cls) -> str: ...

    @property
    @abstractmethod
    def formula(self) -> str:
        """In LaTeX."""

    @classmethod
    @cache
    def declared(cls) -> Mapping[str, Parameter]:
        return {each.name: each.metadata["parameter"] for each in fields(cls) if "parameter" in each.metadata}

    @property
    def parameters(self) -> dict[str, float]:
        """Those that have a value."""
        return {name: value for name in self.declared() if (value := getattr(self, name)) is not None}


_Kind = TypeVar("_Kind", bound=Parametrised)


def parameter_names(kinds: Iterable[type[Parametrised]]) -> list[str]:
    return list(dict.fromkeys(name for kind in kinds for name in kind.declared()))


def made(kind: type[_Kind], kinds: Iterable[type[_Kind]], given: Mapping[str, object]) -> _Kind:
    """One of `kinds`. A parameter that it does not have is ignored, but must suit one of the others."""
    values = {name: value for name, value in given.items() if value is not None}
    for name in values.keys() - kind.declared().keys():
        owners = [other.declared()[name] for other in kinds if name in other.declared()]
        if not owners:
            raise NormvizError(tr("There is no parameter called {name}.").format(name=repr(name)))
        min(owners, key=lambda parameter: parameter.low).checked(name, values.pop(name))
    for name in kind.declared().keys() - values.keys():
        if not hasattr(kind, name):  # where a dataclass keeps a default
            raise NormvizError(tr("{id} needs a value for {name}.").format(id=kind.id, name=name))
    return kind(**values)
