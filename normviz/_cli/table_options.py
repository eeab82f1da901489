"""The flags that say how a table is read, and what is taken from it."""

import argparse
import re
from dataclasses import replace

from normviz._base.text import tr
from normviz._data.limits import MAX_ROWS, check_range
from normviz._model.columns import with_option, with_target
from normviz._model.scene import Scene

# Each is also a keyword of `load`, and a field of `Selection`.
PREPARATION = ("drop", "missing", "na", "log", "positive", "baseline")


def add_table_options(parser: argparse.ArgumentParser) -> None:
    table = parser.add_argument_group("the table")
    table.add_argument(
        "--target", metavar="NAME", help="default: a sample's own, else the last usable column"
    )
    table.add_argument("--drop", action="append", metavar="NAME", help="leave a column out; repeatable")
    table.add_argument(
        "--missing",
        choices=("drop", "fill"),
        help="drop the rows with gaps (the default), or fill in the median, and a level “(missing)”",
    )
    table.add_argument(
        "--na", action="append", metavar="CODE", help="a code for a missing value, as --na=-99; repeatable"
    )
    table.add_argument(
        "--log", action="append", metavar="NAME", help="use a column's natural logarithm; repeatable"
    )
    table.add_argument(
        "--positive", metavar="LEVEL", help="the target's level that counts as 1, against the rest"
    )
    table.add_argument(
        "--baseline",
        action="append",
        type=_column_and_level,
        metavar="COLUMN=LEVEL",
        help="the level that a category's others are measured against; repeatable",
    )
    table.add_argument("--degree", type=int, metavar="N", help="add polynomial features up to this degree")
    table.add_argument(
        "--test-share", type=float, metavar="SHARE", help="hold out this share of the rows, as 0.2"
    )
    table.add_argument(
        "--folds",
        metavar="N|COLUMN",
        help="how many folds to cross-validate on (default: 10), or the column that gives each row's",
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


def with_table_options(scene: Scene, given: argparse.Namespace) -> Scene:
    """Each model keeps its α."""
    alphas = [model.alpha for model in scene.models]
    if given.target is not None and given.target != scene.table.selection.target:
        scene = with_target(scene, given.target)
    for name in PREPARATION:
        if (value := getattr(given, name)) is not None:
            scene = with_option(scene, name, value)
    if given.degree is not None:
        scene = scene.with_selection(keep=None, degree=given.degree)
    if given.test_share is not None:
        scene = scene.with_selection(test_share=given.test_share)
    if given.folds is not None:
        scene = _with_folds(scene, str(given.folds))
    models = (replace(model, alpha=alpha) for model, alpha in zip(scene.models, alphas, strict=True))
    return replace(scene, models=tuple(models))


def _with_folds(scene: Scene, given: str) -> Scene:
    if not re.fullmatch(r"[-+]?[0-9]+", given.strip()):
        return scene.with_selection(folds=given)
    count = int(given) if len(given) < 20 else -1
    check_range("folds", count, 2, MAX_ROWS, whole=True)
    return scene.with_selection(folds=None).with_subject(folds=count)


def _column_and_level(given: str) -> tuple[str, str]:
    column, mark, level = given.partition("=")
    if not mark:
        raise argparse.ArgumentTypeError(tr("write COLUMN=LEVEL, not “{given}”").format(given=given))
    return column, level
