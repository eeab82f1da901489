"""The flags of a signal or a picture, and the scene that they describe."""

import argparse
import os
from dataclasses import replace
from pathlib import Path
from typing import get_args

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._cli.model_options import add_model_options, flag
from normviz._cli.table_options import add_table_options
from normviz._data.degradation import Blur
from normviz._data.reading import Reading
from normviz._data.signals import PICTURE_SUFFIXES, SIGNALS, ColumnSignal, PictureFile, SignalSource
from normviz._data.sources import source_for
from normviz._engine.inverse.regularisers import make_regulariser
from normviz._model.scene import Scene

# Each flag's name, and its field of `Degradation`.
_FIELDS = {
    "blur": "blur",
    "blur_width": "width",
    "noise": "noise",
    "lost": "missing",
    "noise_seed": "seed",
    "degraded": "already",
}
_SHARED = ("penalty", "compare", "alpha")


def add_signal_options(parser: argparse.ArgumentParser) -> None:
    signal = parser.add_argument_group("a signal or a picture")
    signal.add_argument("--signal", metavar="COLUMN", help="restore this column of the table, as a signal")
    signal.add_argument("--blur", choices=get_args(Blur), help="default: gaussian, or none for a column")
    signal.add_argument("--blur-width", type=float, metavar="SAMPLES", help="default: 2")
    signal.add_argument("--noise", type=float, metavar="SHARE", help="as a share of the range; default: 0.01")
    signal.add_argument(
        "--lost", type=float, metavar="SHARE", help="lose this share of the samples at random"
    )
    signal.add_argument("--noise-seed", type=int, metavar="N", help="of the noise and the losses")
    signal.add_argument(
        "--degraded",
        action="store_const",
        const=True,
        help="DATA is degraded already: add nothing, and undo the blur that is named",
    )


def signal_in(given: argparse.Namespace, reading: Reading) -> SignalSource | None:
    """The one that DATA names, if it names no table."""
    if getattr(given, "signal", None) is not None:
        return ColumnSignal(source_for(given.data, reading), given.signal)
    name = given.data.lower()
    if name.startswith("sample:"):
        return SIGNALS.get(name.removeprefix("sample:").strip())
    return PictureFile(Path(os.path.expanduser(given.data))) if name.endswith(PICTURE_SUFFIXES) else None  # noqa: PTH111


def with_signal_options(scene: Scene, given: argparse.Namespace) -> Scene:
    """Asking for noise or losses takes the signal for the truth."""
    _refuse_table_flags(given)
    changes = {
        field: value for name, field in _FIELDS.items() if (value := getattr(given, name, None)) is not None
    }
    if changes.keys() & {"noise", "missing", "seed"}:
        if "already" in changes:
            raise NormvizError(
                tr("With --degraded nothing is added, so give no --noise, --lost or --noise-seed.")
            )
        changes["already"] = False
    if "width" in changes and scene.signal.degradation.blur == "none":
        changes.setdefault("blur", "gaussian")
    scene = scene.with_degradation(**changes)
    return scene if given.penalty is None else scene.with_model(penalty=make_regulariser(given.penalty))


def with_compared_signals(scene: Scene, given: argparse.Namespace) -> Scene:
    if given.compare:
        scene = replace(scene, models=(scene.model,), current=0, leader=None)
    for id in given.compare:
        scene = scene.with_added_model(make_regulariser(id))
    return scene


def refuse_signal_flags(given: argparse.Namespace) -> None:
    for name in ("signal", *_FIELDS):
        if getattr(given, name, None) is not None:
            message = tr("{flag} applies to a signal or a picture, not to a table or a scene of one.")
            raise NormvizError(message.format(flag=flag(name)))


def _refuse_table_flags(given: argparse.Namespace) -> None:
    parser = argparse.ArgumentParser()
    add_table_options(parser)
    add_model_options(parser)
    allowed = {*_SHARED, *(vars(Reading()) if getattr(given, "signal", None) is not None else ())}
    for name, default in vars(parser.parse_args([])).items():
        if name not in allowed and getattr(given, name) != default:
            message = tr("{flag} applies to a table, not to a signal or a picture.")
            raise NormvizError(message.format(flag=flag(name.removeprefix("--"))))
