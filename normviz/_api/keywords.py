"""The keywords of `plot`, `show` and `Figure.save`, put through the command line's own route to a scene."""

import os
from argparse import Namespace
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from normviz._api.frames import require_same_row_order
from normviz._api.model import UnknownKeyword
from normviz._api.tables import by_feature, table_for, with_column
from normviz._base.errors import NormvizError
from normviz._base.notices import with_keywords
from normviz._base.text import number, tr
from normviz._cli import export, reports
from normviz._cli.arguments import parse, with_arguments
from normviz._cli.model_options import check_metric, flag
from normviz._cli.table_options import PREPARATION
from normviz._data.reading import Reading, column_names
from normviz._data.table import listing
from normviz._engine.inputs import as_alpha, as_factors, as_groups
from normviz._engine.losses import LOSSES
from normviz._engine.parameters import parameter_names
from normviz._engine.penalties import PENALTIES
from normviz._model.columns import with_exact_names
from normviz._model.figure_options import EACH_VIEW, FIGURE_OPTIONS
from normviz._model.instances import free_instance, view_of
from normviz._model.model_notices import model_notices
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.slides import Document, Slide, side_by_side, use_data, views_in
from normviz._model.view_options import VIEW_OPTIONS, check_option, check_view

_READING = [each.name for each in fields(Reading)]
_AS_FLAGS = ("target", "degree", "test_share", "folds", "penalty", "loss", "metric")
_OTHERS = (*PREPARATION, "keep", "standardize", "groups", "penalty_factor", "sample_weight", "offset")
_PAGE = ("preset", "size", "dpi", "transparent", "sweep", "frames")


def posed_document(
    data: object, views: object, alpha: object, compare: object, keywords: Mapping[str, Any]
) -> tuple[Document, tuple[str, ...]]:
    """Resolved, and with its notices."""
    parameters = parameter_names([*PENALTIES, *LOSSES])
    _check_known(keywords, [*_AS_FLAGS, *parameters, *_OTHERS, *_READING, *FIGURE_OPTIONS])
    instances = _instances(views)
    table = table_for(data, {name: keywords[name] for name in _READING if name in keywords})
    rows = {name: keywords.get(name) for name in ("sample_weight", "offset")}
    require_same_row_order(data=data[0] if isinstance(data, tuple | list) else data, **rows)

    given = _flags(alpha, compare, keywords, parameters)
    table, given.weights = with_column(table, rows["sample_weight"], "sample_weight")
    table, given.offset = with_column(table, rows["offset"], "offset")
    document = with_arguments(Document(Slide(Scene.of(table), side_by_side(list(instances)))), given)
    scene = with_exact_names(document.shown.scene, table).with_selection(keep=keywords.get("keep"))

    evaluate = Evaluator()
    check_metric(given, scene, evaluate)
    scene = _with_feature_values(scene, evaluate(Queries(scene).data).names, keywords)
    # False is only the default, and so leaves a paper's figure bare.
    finish = {**keywords, "bare": None} if keywords.get("bare") is False else keywords
    scene = _with_view_options(_finished(scene, list(instances), finish), instances)
    queries = Queries(evaluate(resolve(scene)))
    fits = [evaluate(each.fit) for each in queries.of_every_model]
    notices = [
        *evaluate(queries.data).notices,
        *model_notices(scene, evaluate),
        *reports.optimality_notices(fits),
    ]
    if alpha is None and use_data(instances):
        notices.append(tr("No alpha was given, so α is {alpha}.").format(alpha=number(fits[0].alpha)))
    return replace(document, shown=replace(document.shown, scene=queries.scene)), tuple(
        map(with_keywords, notices)
    )


def export_job(
    document: Document, source: Path | None, file: object, options: Mapping[str, object]
) -> tuple[Document, list[str]]:
    """The document to export, and the command's words. `source` is the file that it must not replace."""
    _check_known(options, [*_PAGE, *FIGURE_OPTIONS])
    if not isinstance(file, str | os.PathLike):
        raise NormvizError(tr("Give the name of a file to write, not {value}.").format(value=f"{file!r:.60}"))
    # DATA only says which file is the input.
    words = ["export", str(source or "sample:"), f"--output={os.path.expanduser(file)}"]  # noqa: PTH111
    for name in _PAGE:
        if name == "transparent":
            words += ["--transparent"] if _switch(options, name, False) else []
        elif options.get(name) is not None:
            words.append(f"--{name}={options[name]}")
    export.check_output(parse(words))
    scene = _finished(document.shown.scene, views_in(document.shown.views), options)
    return replace(document, shown=replace(document.shown, scene=scene)), words


def _check_known(keywords: Iterable[str], known: list[str]) -> None:
    if unknown := [name for name in keywords if name not in known]:
        message = tr("There is no keyword {unknown}. The keywords are {known}.")
        raise UnknownKeyword(message.format(unknown=listing(unknown), known=", ".join(known)))


def _switch(keywords: Mapping[str, object], name: str, default: bool) -> bool:
    if not isinstance(value := keywords.get(name, default), bool | np.bool_):
        message = tr("{name} must be True or False, not {value}.")
        raise NormvizError(message.format(name=name, value=f"{value!r:.60}"))
    return bool(value)


def _flags(alpha: object, compare: object, keywords: Mapping[str, Any], parameters: list[str]) -> Namespace:
    given = parse([])
    for name in _AS_FLAGS:
        value = _plain(keywords.get(name))
        is_number = name in ("degree", "test_share")
        setattr(given, name, value if value is None or is_number else str(value))
    for name in parameters:
        setattr(given, flag(name), keywords.get(name))
    for name in PREPARATION:
        setattr(given, name, keywords.get(name))
    given.compare = column_names(compare)
    given.no_standardize = not _switch(keywords, "standardize", True)
    given.alpha = alpha if alpha is None or isinstance(alpha, str) else repr(as_alpha(alpha))
    return given


def _plain(value: Any) -> Any:
    """As a scene holds it: NumPy's numbers as Python's, and sequences as tuples."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    return tuple(map(_plain, value)) if isinstance(value, list | tuple) else value


def _is_with_options(view: Any) -> bool:
    return isinstance(view, tuple | list) and len(view) == 2 and isinstance(view[1], Mapping)


def _instances(views: Any) -> dict[str, Mapping[str, Any]]:
    """Each one's options. A view that is named again becomes `path#2`."""
    is_one = isinstance(views, str) or _is_with_options(views) or not isinstance(views, Iterable)
    instances: dict[str, Mapping[str, Any]] = {}
    for each in [views] if is_one else views:
        id, options = (str(each[0]), each[1]) if _is_with_options(each) else (str(each), {})
        check_view(id)
        instances[free_instance(id, instances)] = options
    if not instances:
        raise NormvizError(tr("Name at least one view."))
    return instances


def _finished(scene: Scene, instances: list[str], options: Mapping[str, object]) -> Scene:
    changes = {name: _plain(options[name]) for name in FIGURE_OPTIONS if options.get(name) is not None}
    return replace(scene, figure=scene.figure.changed(changes, instances))


def _with_view_options(scene: Scene, instances: Mapping[str, Mapping[str, Any]]) -> Scene:
    for instance, options in instances.items():
        id = view_of(instance)
        own = {str(name): _plain(value) for name, value in options.items() if name not in EACH_VIEW}
        for name, value in own.items():
            check_option(id, name, value)
        scene = scene.seen_from(instance).with_options(VIEW_OPTIONS[id], **own).seen_from(instance)
        scene = _finished(scene, [instance], {name: options.get(name) for name in EACH_VIEW})
    return scene


def _with_feature_values(scene: Scene, names: tuple[str, ...], keywords: Mapping[str, Any]) -> Scene:
    for keyword, field, checked in (
        ("penalty_factor", "factors", as_factors),
        ("groups", "groups", as_groups),
    ):
        if keywords.get(keyword) is not None:
            values = checked(by_feature(keywords[keyword], names), len(names)).tolist()
            scene = scene.with_selection(**{field: tuple(zip(names, values, strict=True))})
    return scene
