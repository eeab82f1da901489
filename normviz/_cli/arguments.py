"""The command line's grammar, and the scene that it describes."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import NoReturn

from normviz._base.errors import NormvizError
from normviz._base.text import LANGUAGES, tr
from normviz._cli.export import PRESETS
from normviz._cli.figure_flags import add_figure_flags, with_figure_flags
from normviz._cli.mark import add_mark_options
from normviz._cli.model_options import add_model_options, with_compared, with_model_options
from normviz._cli.predict import add_predict_options
from normviz._cli.signal_options import (
    add_signal_options,
    refuse_signal_flags,
    signal_in,
    with_compared_signals,
    with_signal_options,
)
from normviz._cli.table_options import add_table_options, with_table_options
from normviz._data.reading import Reading
from normviz._data.sources import source_for
from normviz._engine.criteria import CRITERIA
from normviz._model.alpha_text import parse_alpha
from normviz._model.scene import OPTIMISED, AlphaRule, Scene, opening_scene
from normviz._model.scene_file import SUFFIX
from normviz._model.slides import SIGNAL_ARRANGEMENT, Document, Slide, side_by_side, views_in
from normviz._model.view_options import with_criterion_shown

COMMANDS = {
    "fit": "print the coefficients and the scores at one α",
    "predict": "print a prediction for each row of a second table, as CSV",
    "path": "print the coefficients for every α, as CSV",
    "export": "save figures, films, numbers, a scene, code or a handout, with no display needed",
    "mark": "check students’ saved answers against the lessons, and print a row for each, as CSV",
    "list": "print the ids of the samples, views and lessons",
}
_RULES = {rule.value: rule for rule in OPTIMISED}


class HelpWanted(Exception):
    """Holds the help, which is all that the command line asked for."""


class UsageError(NormvizError):
    def __init__(self, cause: str, report: str) -> None:
        """`report` is for a terminal: the usage, and then the cause."""
        super().__init__(cause)
        self.report = report


class _Parser(argparse.ArgumentParser):
    """Leaves the writing to its caller, since argparse ignores a stream that fails."""

    def print_help(self, file: object = None) -> NoReturn:
        raise HelpWanted(self.format_help())

    def error(self, message: str) -> NoReturn:
        raise UsageError(message, f"{self.format_usage()}{self.prog}: error: {message}")


def command_in(words: Sequence[str]) -> str | None:
    """Without a command the first word is DATA, which argparse's subcommands cannot express."""
    return words[0] if words and words[0] in COMMANDS else None


def parse(words: Sequence[str]) -> argparse.Namespace:
    command = command_in(words)
    others = "".join(f"\n  normviz {name:8}{about}" for name, about in COMMANDS.items())
    parser = _Parser(
        prog=f"normviz {command}" if command else "normviz",
        description=COMMANDS[command] if command else f"Open the window, or:{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # or a new flag could break a script's abbreviation
    )
    parser.set_defaults(command=command)
    parser.add_argument("--language", choices=list(LANGUAGES), help="default: the system's")
    if command not in ("list", "mark"):
        parser.add_argument(
            "data",
            metavar="DATA",
            nargs="?" if command in (None, "export") else None,
            help="a table file, a PNG or JPEG picture, a scene file or sample:NAME",
        )
        add_table_options(parser)
        add_model_options(parser)
    if command in (None, "export"):
        parser.add_argument(
            "--view", action="append", default=[], metavar="ID", help="a view to show; repeatable"
        )
        add_signal_options(parser)
        add_figure_flags(parser)
    elif command == "predict":
        add_predict_options(parser)
    elif command == "mark":
        add_mark_options(parser)
    else:
        parser.add_argument("--json", action="store_true", help="print JSON")
    if command == "export":
        _add_export_options(parser)
    return parser.parse_args(words[1:] if command else words)


def _add_export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FILE",
        help=".png .tiff .svg .pdf .gif .csv .normviz .py or .R; for --lesson or --talk, .pdf or .html",
    )
    parser.add_argument(
        "--lesson",
        metavar="ID|all|FILE",
        help="a lesson, the course or a talk: as a handout or, where -o names a folder, as figures",
    )
    parser.add_argument("--talk", action="store_true", help="every slide of the talk in DATA, as a handout")
    look = parser.add_argument_group("figures")
    look.add_argument("--preset", choices=PRESETS)
    look.add_argument("--size", metavar="WxH", help="in pixels, or as 6x4in or 16x9cm")
    look.add_argument("--dpi", type=float)
    look.add_argument("--transparent", action="store_true", help="leave the background out")
    look.add_argument(
        "--format", choices=("png", "tiff", "svg", "pdf"), default="png", help="of a lesson's figures"
    )
    look.add_argument("--sweep", choices=("alpha", "p", "run"), help="make a film: a GIF, or numbered frames")
    look.add_argument(
        "--frames", type=int, default=40, metavar="N", help="in a sweep of alpha or p; default: 40"
    )


def scene_file_in(given: argparse.Namespace) -> Path | None:
    return Path(os.path.expanduser(given.data)) if (given.data or "").lower().endswith(SUFFIX) else None  # noqa: PTH111


def document_from(given: argparse.Namespace) -> Document:
    reading = Reading(**{field.name: getattr(given, field.name) for field in fields(Reading)})
    if (file := scene_file_in(given)) is None:
        document = Document(_slide_of(given, reading))
    elif reading != Reading():
        raise NormvizError(tr("Reading options apply to table files, not to scenes."))
    else:
        from normviz._model.scene_file.reading import read_document

        document = read_document(file)
    return with_arguments(document, given, keeps_alpha=file is not None)


def _slide_of(given: argparse.Namespace, reading: Reading) -> Slide:
    if given.data is None:
        return Slide(opening_scene())
    if (signal := signal_in(given, reading)) is None:
        return Slide(Scene.of(source_for(given.data, reading)))
    return Slide(Scene.of_signal(signal), SIGNAL_ARRANGEMENT[: 1 if given.command else None])


def with_arguments(document: Document, given: argparse.Namespace, *, keeps_alpha: bool = False) -> Document:
    """`plot` and `show` come this way too."""
    before = document.shown.scene
    if before.is_signal:
        scene = with_signal_options(before, given)
    else:
        refuse_signal_flags(given)
        scene = with_model_options(with_table_options(before, given), given)
    if given.alpha is not None:
        rule = _RULES.get(given.alpha.strip().lower())
        scene = scene.with_each_at(rule) if rule else scene.with_model(alpha=parse_alpha(given.alpha))
        if rule and rule.value in CRITERIA and not scene.is_signal:
            scene = with_criterion_shown(scene, rule.value)
    elif not keeps_alpha and scene != before:  # the opening α suits only the opening scene
        scene = scene.with_model(alpha=AlphaRule.DEFAULT)
    scene = (with_compared_signals if scene.is_signal else with_compared)(scene, given)
    views = side_by_side(getattr(given, "view", [])) or document.shown.views
    scene = with_figure_flags(scene, views_in(views), given)
    return replace(document, shown=replace(document.shown, scene=scene, views=views))
