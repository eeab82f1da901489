"""The command line's grammar, and the scene that it describes."""

import argparse
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.reading import Reading
from normviz._data.sources import source_for
from normviz._engine.losses import LOSSES
from normviz._engine.penalties import PENALTIES, make_penalty
from normviz._model.alpha_text import parse_alpha
from normviz._model.scene import AlphaRule, Scene, opening_scene

COMMANDS = {
    "fit": "print the coefficients at one α",
    "path": "print the coefficients for every α, as CSV",
    "export": "save views as a figure, with no display needed",
    "list": "print the ids of the samples, views and lessons",
}
_RULES = {"min": AlphaRule.MIN, "1se": AlphaRule.ONE_SE}


def parse(words: Sequence[str]) -> argparse.Namespace:
    """Without a command the first word is DATA, which argparse's subcommands cannot express."""
    command = words[0] if words and words[0] in COMMANDS else None
    others = "".join(f"\n  normviz {name:8}{about}" for name, about in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog=f"normviz {command}" if command else "normviz",
        description=COMMANDS[command] if command else f"Open the window, or:{others}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # or a new flag could break a script's abbreviation
    )
    parser.set_defaults(command=command)
    if command != "list":
        parser.add_argument(
            "data", metavar="DATA", nargs=None if command else "?", help="a table file or sample:NAME"
        )
        _add_options(parser)
    if command in (None, "export"):
        parser.add_argument(
            "--view", action="append", default=[], metavar="ID", help="a view to show; repeatable"
        )
    else:
        parser.add_argument("--json", action="store_true", help="print JSON")
    if command == "export":
        parser.add_argument(
            "-o", "--output", required=True, type=Path, metavar="FILE", help="the .png to write"
        )
    return parser.parse_args(words[1:] if command else words)


def _add_options(parser: argparse.ArgumentParser) -> None:
    table = parser.add_argument_group("the table")
    table.add_argument(
        "--target", metavar="NAME", help="default: a sample's own, else the last usable column"
    )
    table.add_argument(
        "--drop", action="append", default=[], metavar="NAME", help="leave a column out; repeatable"
    )
    table.add_argument("--degree", type=int, metavar="N", help="add polynomial features up to this degree")
    table.add_argument(
        "--test-share", type=float, metavar="SHARE", help="hold out this share of the rows, as 0.2"
    )

    reading = parser.add_argument_group("how to read a file, where a guess is wrong")
    reading.add_argument("--encoding", help="such as utf-8, cp1252 or gb18030")
    reading.add_argument("--sheet", help="a workbook's sheet, by name or by position from 1")
    reading.add_argument("--separator", help="one character, tab or space")
    reading.add_argument("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    reading.add_argument(
        "--header-row", type=int, metavar="N", help="the header's line from 1, or 0 for none"
    )
    for kind, as_what in (
        ("categorical", "categories"),
        ("numeric", "numbers, and its other cells as missing"),
    ):
        reading.add_argument(
            f"--{kind}", action="append", metavar="NAME", help=f"read a column as {as_what}; repeatable"
        )

    model = parser.add_argument_group("the model")
    model.add_argument("--penalty", choices=[kind.id for kind in PENALTIES], help="default: lasso")
    model.add_argument("--l1-ratio", type=float, metavar="R", help="elastic-net's share of L1; default: 0.5")
    model.add_argument("--p", type=float, help="lp's exponent")
    model.add_argument(
        "--loss", choices=LOSSES, help="default: logistic for a two-valued target, else squared"
    )
    model.add_argument(
        "--no-standardize", action="store_true", help="centre the columns but do not scale them"
    )
    model.add_argument(
        "--alpha", metavar="NUMBER|min|1se", help="min and 1se are chosen by 10-fold cross-validation"
    )


def scene_from(given: argparse.Namespace) -> Scene:
    reading = Reading(**{field.name: getattr(given, field.name) for field in fields(Reading)})
    scene = opening_scene() if given.data is None else Scene(source_for(given.data, reading))
    chosen = {name: getattr(given, name) for name in ("target", "drop", "degree", "test_share")}
    if chosen := {name: value for name, value in chosen.items() if value not in (None, [])}:
        scene = replace(scene.with_selection(keep=None, **chosen), alpha=AlphaRule.TELLING)

    implied = "lp" if given.p is not None else "elastic-net" if given.l1_ratio is not None else None
    if name := given.penalty or implied:
        l1_ratio = 0.5 if given.l1_ratio is None else given.l1_ratio
        scene = replace(
            scene, penalty=make_penalty(name, l1_ratio=l1_ratio, p=given.p), alpha=AlphaRule.TELLING
        )
    if given.loss:
        scene = replace(scene, loss=given.loss)
    if given.no_standardize:
        scene = replace(scene, standardize=False, alpha=AlphaRule.TELLING)
    if given.alpha is not None:
        scene = replace(scene, alpha=_RULES.get(given.alpha.strip().lower()) or parse_alpha(given.alpha))
    return scene


def unused_options(given: argparse.Namespace, scene: Scene) -> list[str]:
    """Notices of parameters that the chosen penalty does not have."""
    flags = {"--p": (given.p, "p"), "--l1-ratio": (given.l1_ratio, "l1_ratio")}
    return [
        tr("{flag} has no effect with the {penalty} penalty.").format(flag=flag, penalty=scene.penalty.id)
        for flag, (value, field) in flags.items()
        if value is not None and not hasattr(scene.penalty, field)
    ]


def check_views(views: Sequence[str], known: Sequence[str]) -> None:
    for view in views:
        if view not in known:
            raise NormvizError(
                tr("There is no view “{name}”. The views are: {known}.").format(
                    name=view, known=", ".join(known)
                )
            )
