"""`normviz predict`."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from normviz._base.notices import with_flags
from normviz._base.text import tr
from normviz._cli.progress_bar import ProgressBar
from normviz._cli.streams import tell, write_output
from normviz._data.table import Source
from normviz._model.destination import Destination
from normviz._model.model_names import only_current_notices
from normviz._model.predictions import predictions, write_predictions
from normviz._model.queries import Queries
from normviz._model.request import Evaluator

_MOST_NAMED = 100  # rows for each cause, and causes


def add_predict_options(parser: ArgumentParser) -> None:
    parser.add_argument("new", metavar="NEW", help="a table file with the same columns; it needs no target")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")


def destination(given: Namespace) -> Destination | None:
    inputs = frozenset(Path(os.path.expanduser(each)) for each in (given.data, given.new))  # noqa: PTH111
    return None if given.output is None else Destination(given.output, inputs)


def put_out(
    queries: Queries, new: Source, to: Destination | None, evaluate: Evaluator, progress: ProgressBar
) -> None:
    with progress.step(tr("Predicting")):
        found = evaluate(predictions(queries, new))
    tell([*only_current_notices(queries.scene), *map(with_flags, found.notices(_MOST_NAMED))])
    write_output(found.as_csv()) if to is None else write_predictions(found, to)
