"""The `normviz` command. Qt is imported only by the commands that draw."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from normviz._base.errors import NormvizError, describe
from normviz._base.text import language_for, number, set_language, tr
from normviz._cli import export, reports
from normviz._cli.arguments import check_views, document_from, parse, scene_file_in, unused_options
from normviz._data.samples import SAMPLES
from normviz._model.ask import Ask
from normviz._model.lessons import lessons
from normviz._model.request import Evaluator
from normviz._model.scene import AlphaRule, Scene
from normviz._model.settle import settle
from normviz._model.slides import views_in
from normviz._model.task import run_task

_REFUSED, _INTERRUPTED = 2, 130


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a Windows pipe's own code page has no α, nor most names
    given = parse(sys.argv[1:] if words is None else words)
    locales = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    set_language(given.language or language_for(next(filter(None, locales), "en")))
    command = {None: _window, "fit": _fit, "path": _path, "export": _export, "list": _list}[given.command]
    try:
        status = command(given)
        sys.stdout.flush()
    except (NormvizError, MemoryError) as error:
        print(f"normviz: {describe(error)}", file=sys.stderr)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _tell(notices: Sequence[str]) -> None:
    for notice in notices:
        print(notice, file=sys.stderr)


def _settled(given: Namespace, proposed: Scene, evaluate: Evaluator) -> tuple[Ask, list[str]]:
    ask = Ask(evaluate(settle(proposed)))
    fit = evaluate(ask.fit)
    notices = [
        *evaluate(ask.data).notices,
        *unused_options(given, proposed),
        *reports.optimality_notices([fit]),
    ]
    if proposed.alpha is AlphaRule.TELLING:
        notices.append(tr("No --alpha was given, so α is {alpha}.").format(alpha=number(fit.alpha)))
    return ask, notices


def _fit(given: Namespace) -> int:
    evaluate = Evaluator()
    ask, notices = _settled(given, document_from(given).shown.scene, evaluate)
    report = reports.fit_report(evaluate(ask.data), evaluate(ask.path), evaluate(ask.fit))
    _tell(notices)
    sys.stdout.write(
        reports.as_json(report | {"notices": notices}) if given.json else reports.fit_text(report)
    )
    return 0


def _path(given: Namespace) -> int:
    evaluate, ask = Evaluator(), Ask(document_from(given).shown.scene)
    data, path = evaluate(ask.data), evaluate(ask.path)
    fits = [path.at(alpha) for alpha in path.alphas.tolist()]
    notices = [*data.notices, *unused_options(given, ask.scene), *reports.optimality_notices(fits)]
    report = reports.path_report(data, path, fits)
    _tell(notices)
    sys.stdout.write(
        reports.as_json(report | {"notices": notices}) if given.json else reports.path_csv(report)
    )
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
    if export.draws(given) or given.view:
        with _loading_qt():
            from normviz._app.application import start_qt
            from normviz._views.catalogue import VIEWS

        check_views(given.view, list(VIEWS))
        start_qt(headless=True)
    if given.lesson is not None:
        _tell(run_task(export.lesson_figures(given)))
        return 0
    evaluate, document = Evaluator(), document_from(given)
    if export.draws(given):
        check_views(views_in(document.shown.views), list(VIEWS))
    ask, notices = _settled(given, document.shown.scene, evaluate)
    document = replace(document, shown=replace(document.shown, scene=ask.scene))
    _tell(notices + run_task(export.exported(given, document), evaluate))
    return 0


def _list(given: Namespace) -> int:
    with _loading_qt():
        from normviz._views.catalogue import VIEWS

    ids = {"samples": list(SAMPLES), "views": list(VIEWS), "lessons": list(lessons())}
    lines = (f"{kind}: {' '.join(names)}\n" for kind, names in ids.items() if names)
    sys.stdout.write(reports.as_json(ids) if given.json else "".join(lines))
    return 0


def _window(given: Namespace) -> int:
    with _loading_qt():
        from normviz._app.application import run_window
        from normviz._views.catalogue import VIEWS

    check_views(given.view, list(VIEWS))
    document, file = document_from(given), scene_file_in(given)
    scene = document.shown.scene
    if given.data is not None:
        # A bad file or option is refused here, in the terminal where it was typed.
        evaluate, ask = Evaluator(), Ask(scene)
        evaluate(ask.problem)
        if scene.alpha == 0:
            evaluate(ask.fit)
        scene = replace(scene, source=evaluate(ask.table))
    document = replace(document, shown=replace(document.shown, scene=scene))
    return run_window(document, file, document.shown.views if given.view or file else (), given.language)
