"""The `normviz` command. Qt is imported only by the commands that draw."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from normviz._base.errors import NormvizError, describe
from normviz._base.notices import with_flags
from normviz._base.text import LANGUAGES, language, number, set_language, tr
from normviz._cli import export, mark, predict, reports
from normviz._cli.arguments import (
    HelpWanted,
    UsageError,
    command_in,
    document_from,
    parse,
    scene_file_in,
)
from normviz._cli.language import system_language
from normviz._cli.lessons import exported_lessons
from normviz._cli.model_options import check_metric, unused_options
from normviz._cli.progress_bar import ProgressBar
from normviz._cli.streams import standard_streams, tell, write_output
from normviz._data.samples import SAMPLES
from normviz._data.signals import SIGNALS
from normviz._data.sources import source_for
from normviz._model.columns import with_exact_names
from normviz._model.comparison import standing, validation_error
from normviz._model.instances import view_of
from normviz._model.lessons import lesson_files
from normviz._model.model_names import model_names, only_current_notices
from normviz._model.model_notices import model_notices, scale_notices
from normviz._model.predictions import new_rows
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import VALIDATED, AlphaRule, Scene
from normviz._model.scene_file import SUFFIX
from normviz._model.scoring import fit_scores, validation_scores
from normviz._model.slides import Document, use_data, with_fit_for_contour
from normviz._model.task import run_task
from normviz._model.view_options import check_view

_REFUSED, _INTERRUPTED = 2, 130


def main(words: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    # As under pythonw. The other commands are run by scripts, which a message box would hold up.
    windowed = sys.stdout is None and sys.stderr is None and command_in(words) is None
    with standard_streams():
        set_language(system_language())
        try:
            return _run_windowed(words) if windowed else _run(words, write_output)
        except (NormvizError, MemoryError) as error:
            tell(
                [error.report if isinstance(error, UsageError) else f"normviz: {with_flags(describe(error))}"]
            )
            return _REFUSED
        except KeyboardInterrupt:
            return _INTERRUPTED


def _run(words: Sequence[str], show_help: Callable[[str], None]) -> int:
    try:
        given = parse(words)
    except HelpWanted as wanted:
        show_help(str(wanted))
        return 0
    set_language(given.language or language())
    for view in getattr(given, "view", ()):
        check_view(view_of(view))
    commands = {"fit": _fit, "predict": _predict, "path": _path, "export": _export, "list": _list}
    return (commands | {"mark": _mark}).get(given.command, _window)(given)


def _run_windowed(words: Sequence[str]) -> int:
    with _loading_qt():
        from normviz._app.message_box import show_message

    try:
        return _run(words, lambda text: show_message(text, is_refusal=False))
    except Exception as error:  # even a traceback would vanish
        show_message(with_flags(describe(error)), is_refusal=True)
        return _REFUSED


def _opened(given: Namespace, evaluate: Evaluator, progress: ProgressBar) -> Document:
    """With its table read."""
    with progress.step(tr("Reading")):
        document = document_from(given)
        if (scene := document.shown.scene).is_signal and given.command in (None, "export"):
            scene = scene.with_subject(source=evaluate(Queries(scene).signal))
            evaluate(Queries(scene).observed)
            return replace(document, shown=replace(document.shown, scene=scene))
        table = evaluate(Queries(document.shown.scene).table)
        scene = with_exact_names(document.shown.scene.with_subject(source=table), table)
        features, views = evaluate(Queries(scene).data).names, document.shown.views
        check_metric(given, scene, evaluate)
    if len(features) == 1 and not (getattr(given, "view", ()) or scene_file_in(given)):
        views = with_fit_for_contour(views)
    return replace(document, shown=replace(document.shown, scene=scene, views=views))


def _talk_notices(document: Document) -> list[str]:
    if not document.talk:
        return []
    message = (
        tr("The file holds a talk of 1 slide. Only its scene was used.")
        if len(document.talk) == 1
        else tr("The file holds a talk of {count:,} slides. Only its scene was used.")
    )
    return [message.format(count=len(document.talk))]


def _resolved(
    given: Namespace, proposed: Scene, evaluate: Evaluator, progress: ProgressBar
) -> tuple[Queries, list[str]]:
    with progress.step(tr("Fitting")):
        for each in Queries(proposed).of_every_model:
            evaluate(each.path)
    with progress.step(tr("Cross-validating") if proposed.alpha in VALIDATED else tr("Fitting")):
        queries = Queries(evaluate(resolve(proposed)))
        fit = evaluate(queries.fit)
    notices = [
        *map(with_flags, evaluate(queries.data).notices),
        *unused_options(given, evaluate(queries.problem).loss, proposed.penalty),
        *map(with_flags, model_notices(proposed, evaluate)),
        *reports.optimality_notices([evaluate(each.fit) for each in queries.of_every_model]),
    ]
    return queries, notices + _alpha_notices(given, proposed, fit.alpha)


def _restored(
    given: Namespace, proposed: Scene, evaluate: Evaluator, progress: ProgressBar
) -> tuple[Queries, list[str]]:
    with progress.step(tr("Fitting")):
        queries = Queries(evaluate(resolve(proposed)))
        found = [evaluate(each.restoration) for each in queries.of_every_model]
    signal = evaluate(queries.signal)
    notices = [*signal.notices, *reports.optimality_notices(found)]
    if signal.has_gaps and (given.noise or given.lost):
        notices.append(tr("The signal has gaps, so it is no truth. --noise and --lost were not used."))
    return queries, notices + _alpha_notices(given, proposed, found[proposed.current].alpha)


def _alpha_notices(given: Namespace, proposed: Scene, alpha: float) -> list[str]:
    is_unused = given.command == "export" and export.draws(given) and given.view and not use_data(given.view)
    if proposed.alpha is not AlphaRule.DEFAULT or is_unused:
        return []
    return [tr("No --alpha was given, so α is {alpha}.").format(alpha=number(alpha))]


def _fit(given: Namespace) -> int:
    evaluate, progress = Evaluator(), ProgressBar()
    document = _opened(given, evaluate, progress)
    queries, notices = _resolved(given, document.shown.scene, evaluate, progress)
    report = _fit_report(queries, evaluate)
    if len(queries.scene.models) == 1:
        if document.shown.scene.alpha in VALIDATED or given.metric or given.folds:
            report |= _validation_report(queries, evaluate, progress, notices)
        text = reports.fit_text(report) + reports.selected_text(
            evaluate(queries.data), evaluate(queries.problem), evaluate(queries.fit)
        )
        text += reports.scores_text([report])
    else:
        report["models"] = models = _compared(queries, evaluate, progress, notices)
        losses = [evaluate(each.problem).loss for each in queries.of_every_model]
        text = reports.comparison_text(models, losses)
    notices += _talk_notices(document)
    tell(notices)
    write_output(reports.as_json(report | {"notices": notices}) if given.json else text)
    return 0


def _fit_report(queries: Queries, evaluate: Evaluator) -> dict[str, Any]:
    report = reports.fit_report(evaluate(queries.data), evaluate(queries.path), evaluate(queries.fit))
    metric = evaluate(queries.metric).id
    return report | ({"metric": metric} if metric else {}) | {"scores": evaluate(fit_scores(queries))}


def _validation_report(
    queries: Queries, evaluate: Evaluator, progress: ProgressBar, notices: list[str]
) -> dict[str, Any]:
    """A model that cannot be cross-validated gets a notice."""
    report: dict[str, Any] = {"error": evaluate(standing(queries)).title}
    report |= {"validation_error": None, "validation_scores": None}
    try:
        with progress.step(tr("Cross-validating")):
            report["validation_scores"] = evaluate(validation_scores(queries))
            report["validation_error"] = evaluate(validation_error(queries))
    except NormvizError as cause:
        name = model_names(queries.scene.models)[queries.scene.current]
        notices.append(tr("{name} has no validation error. {cause}").format(name=name, cause=cause))
    return report


def _compared(
    queries: Queries, evaluate: Evaluator, progress: ProgressBar, notices: list[str]
) -> list[dict[str, Any]]:
    return [
        reports.comparison_row(name, evaluate(standing(each)))
        | _validation_report(each, evaluate, progress, notices)
        | _fit_report(each, evaluate)
        for name, each in zip(model_names(queries.scene.models), queries.of_every_model, strict=True)
    ]


def _predict(given: Namespace) -> int:
    if (to := predict.destination(given)) is not None:
        to.check()
    evaluate, progress, new = Evaluator(), ProgressBar(), source_for(given.new)
    document = _opened(given, evaluate, progress)
    with progress.step(tr("Reading")):
        evaluate(new_rows(Queries(document.shown.scene), new))
    queries, notices = _resolved(given, document.shown.scene, evaluate, progress)
    tell(notices + _talk_notices(document))
    predict.put_out(queries, new, to, evaluate, progress)
    return 0


def _path(given: Namespace) -> int:
    evaluate, progress = Evaluator(), ProgressBar()
    document = _opened(given, evaluate, progress)
    queries = Queries(document.shown.scene)
    with progress.step(tr("Fitting")):
        data, path = evaluate(queries.data), evaluate(queries.path)
        fits = [path.at(alpha) for alpha in path.alphas.tolist()]
    notices = [
        *map(with_flags, data.notices),
        *unused_options(given, path.problem.loss, path.penalty),
        *map(with_flags, evaluate(scale_notices(queries))),
        *reports.optimality_notices(fits),
        *only_current_notices(queries.scene),
    ]
    notices += _talk_notices(document)
    report = reports.path_report(data, path, fits)
    tell(notices)
    write_output(reports.as_json(report | {"notices": notices}) if given.json else reports.path_csv(report))
    return 0


@contextmanager
def _loading_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        message = tr(
            "Qt cannot be loaded ({cause}). “python packaging/run.py” installs or names what is missing."
        )
        raise NormvizError(message.format(cause=error)) from error


def _export(given: Namespace) -> int:
    export.check_output(given)
    if export.draws(given):
        with _loading_qt():
            from normviz._app.application import start_qt

        start_qt(headless=True)
    evaluate, progress = Evaluator(), ProgressBar()
    if export.has_slides(given):
        notices, task = list[str](), exported_lessons(given)
    else:
        document = _opened(given, evaluate, progress)
        resolved = _restored if document.shown.scene.is_signal else _resolved
        queries, notices = resolved(given, document.shown.scene, evaluate, progress)
        if given.output.suffix.lower() != SUFFIX:  # a scene file takes the talk along
            advice = tr("To export every slide, add --talk and name a .pdf or .html file.")
            notices += [f"{notice} {advice}" for notice in _talk_notices(document)]
        task = export.exported(given, replace(document, shown=replace(document.shown, scene=queries.scene)))
    with progress.step(tr("Exporting")):
        notices += run_task(progress.following(task), evaluate)
    tell(notices)
    return 0


def _mark(given: Namespace) -> int:
    with _loading_qt():
        return mark.mark(given)


def _list(given: Namespace) -> int:
    with _loading_qt():
        from normviz._views.catalogue import VIEWS

    ids = {"samples": [*SAMPLES, *SIGNALS], "views": list(VIEWS), "lessons": list(lesson_files())}
    lines = (f"{kind}: {' '.join(names)}\n" for kind, names in ids.items() if names)
    write_output(reports.as_json(ids) if given.json else "".join(lines))
    return 0


def _window(given: Namespace) -> int:
    with _loading_qt():
        from normviz._app.application import run_window
        from normviz._app.settings import Settings

    # The table is read in the window's own language, which the guess at its encoding goes by.
    set_language(given.language or Settings().choice("language", [language(), *LANGUAGES]))
    evaluate, progress, file = Evaluator(), ProgressBar(), scene_file_in(given)
    document = document_from(given) if given.data is None else _opened(given, evaluate, progress)
    scene = document.shown.scene
    if scene.is_signal:
        if not isinstance(scene.alpha, float) and scene.alpha is not AlphaRule.DEFAULT:
            evaluate(resolve(scene))  # a rule that does not apply is refused here too
    elif given.data is not None:
        # A bad file or option is refused here, in the terminal where it was typed.
        with progress.step(tr("Fitting")):
            evaluate(Queries(scene).fit if scene.alpha == 0 else Queries(scene).problem)
    del evaluate  # or its results would be held for as long as the window is open
    return run_window(document, file, document.shown.views if given.view or file else (), given.language)
