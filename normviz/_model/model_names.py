"""What to call each of a scene's models, so that a reader can tell them apart."""

from collections.abc import Callable, Sequence

from normviz._base.text import number, tr
from normviz._engine.parameters import Parametrised
from normviz._model.scene import Model, Scene


def model_names(models: Sequence[Model]) -> tuple[str, ...]:
    """The penalty, and whatever else differs. Twins are numbered."""
    if len(models) == 1:
        return (models[0].penalty.name,)
    penalised = any(model.alpha != 0 for model in models)
    names = [tr("No penalty") if penalised and model.alpha == 0 else model.penalty.name for model in models]
    details: tuple[Callable[[Model], str], ...] = (
        lambda model: "" if model.loss is None else tr("{name} loss").format(name=model.loss.title()),
        lambda model: _values(model.loss),
        lambda model: _values(model.penalty) if names.count(model.penalty.name) > 1 else "",
        lambda model: "" if model.standardize else tr("not standardised"),
    )
    differing = [told for detail in details if len(set(told := [*map(detail, models)])) > 1]
    full = [", ".join(filter(None, parts)) for parts in zip(names, *differing, strict=True)]
    return tuple(f"{name} #{place}" if full.count(name) > 1 else name for place, name in enumerate(full, 1))


def with_alphas(names: Sequence[str], alphas: Sequence[float]) -> tuple[str, ...]:
    """For a key. Twins are told apart by α where they can be, and not by their numbers."""
    told = [
        f"{name.partition(' #')[0]}, α = {number(alpha)}" if " #" in name else name
        for name, alpha in zip(names, alphas, strict=True)
    ]
    return tuple(told if len(set(told)) == len(told) else names)


def only_current_notices(scene: Scene) -> list[str]:
    """For an output that holds one model."""
    if len(scene.models) == 1:
        return []
    message = tr("Of the {count} models, only {name} was used.")
    return [message.format(count=len(scene.models), name=model_names(scene.models)[scene.current])]


def _values(part: Parametrised | None) -> str:
    values = (
        {} if part is None else {part.declared()[name].symbol: at for name, at in part.parameters.items()}
    )
    return ", ".join(f"{symbol} = {number(value)}" for symbol, value in values.items())
