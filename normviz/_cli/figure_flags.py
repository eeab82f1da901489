"""The flags that finish a figure for print. They follow from the options' declarations."""

import argparse
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from normviz._model.allowed import SWITCH, Between, Limits, OneOf
from normviz._model.figure_options import FIGURE_OPTIONS
from normviz._model.scene import Scene


def add_figure_flags(parser: argparse.ArgumentParser) -> None:
    # argparse would take the limit -1e-3 for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")
    group = parser.add_argument_group("for print; saved with a scene")
    for name, declaration in FIGURE_OPTIONS.items():
        form: dict[str, Any] = {"metavar": "TEXT"}
        match declaration.allowed:
            case OneOf(values):
                is_switch = declaration.allowed is SWITCH
                form = {"action": argparse.BooleanOptionalAction} if is_switch else {"choices": values}
            case Limits():
                form = {"nargs": 2, "type": float, "metavar": ("A", "B")}
            case Between():
                form = {"type": int, "metavar": "N"}
        group.add_argument(f"--{name}", help=declaration.help, **form)


def with_figure_flags(scene: Scene, views: Sequence[str], given: argparse.Namespace) -> Scene:
    values = {name: getattr(given, name, None) for name in FIGURE_OPTIONS}
    changes = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in values.items()
        if value is not None
    }
    return replace(scene, figure=scene.figure.changed(changes, views))
