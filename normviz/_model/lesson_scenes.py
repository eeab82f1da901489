"""The scene that the settings of a lesson's step describe."""

from dataclasses import replace
from typing import Any

from normviz._data.dataset import Selection
from normviz._data.samples import SAMPLES
from normviz._data.signals import SIGNALS
from normviz._engine.inverse.regularisers import make_regulariser
from normviz._engine.losses import LOSSES, make_loss
from normviz._engine.parameters import parameter_names
from normviz._engine.penalties import PENALTIES, make_penalty
from normviz._model.figure_options import FigureOptions
from normviz._model.instances import view_of
from normviz._model.scene import OPTIMISED, AlphaRule, Model, Scene
from normviz._model.subject import SignalSubject, TableSubject
from normviz._model.view_options import check_option

Settings = dict[str, Any]


def scene_of(settings: Settings) -> Scene:
    is_signal = settings["sample"] in SIGNALS
    further = [{"penalty": each} if isinstance(each, str) else each for each in settings.get("compare", ())]
    models = tuple(_model(settings | own, is_signal) for own in ({}, *further))
    linked = further and models[0].alpha not in OPTIMISED and not any("alpha" in own for own in further)
    options = frozenset(
        (instance, name, frozen(value))
        for instance, options in settings.get("options", {}).items()
        for name, value in options.items()
    )
    for instance, name, value in options:
        check_option(view_of(instance), name, value)
    figure = FigureOptions()
    for instance, axes in settings.get("axes", {}).items():
        figure = figure.changed({name: frozen(value) for name, value in axes.items()}, [instance])
    subject = _signal(settings) if is_signal else _table(settings)
    current = settings.get("current", 1) - 1  # counted from 1, as in a caption
    return Scene(subject, models, current, options=options, leader=0 if linked else None, figure=figure)


def frozen(value: Any) -> Any:
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def _table(settings: Settings) -> TableSubject:
    source: Any = SAMPLES[settings["sample"]]
    selection: Settings = {
        name: tuple(value.items()) if isinstance(value, dict) else frozen(value)
        for name, value in settings.get("selection", {}).items()
    }
    keep = frozen(settings.get("keep"))
    return TableSubject(
        replace(source, **settings.get("made", {})),
        Selection(keep=keep, test_share=settings.get("test_share", 0.0), **selection),
        settings.get("folds", TableSubject.folds),
        settings.get("fold_seed", 0),
        pair=frozen(settings.get("pair", keep if keep and len(keep) == 2 else None)),
        picked=settings.get("picked"),
        metric=settings.get("metric"),
    )


def _signal(settings: Settings) -> SignalSubject:
    subject = SignalSubject.of(SIGNALS[settings["sample"]])
    return replace(subject, degradation=replace(subject.degradation, **settings.get("degradation", {})))


def _model(settings: Settings, is_signal: bool) -> Model:
    written = settings.get("alpha", "default")
    alpha = AlphaRule(written) if isinstance(written, str) else float(written)
    if is_signal:
        return Model(penalty=make_regulariser(settings["penalty"]), alpha=alpha)
    of_loss, of_penalty = (
        {name: settings.get(name) for name in parameter_names(kinds)} for kinds in (LOSSES, PENALTIES)
    )
    return Model(
        loss=make_loss(settings["loss"], **of_loss) if "loss" in settings else None,
        standardize=settings.get("standardize", True),
        penalty=make_penalty(settings.get("penalty", "lasso"), **of_penalty),
        alpha=alpha,
    )
