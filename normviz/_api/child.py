"""Draws in a process of its own, for `plot` and `show`.

Qt wants the main thread, one application with one platform for good, and no garbage collection on other
threads. A notebook or a program with its own windows can promise none of that, so Qt never enters it.
"""

import json
import os
import signal
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from normviz._base.errors import NormvizError, describe
from normviz._base.text import language, set_language, tr
from normviz._cli import export
from normviz._cli.arguments import parse
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, views_in
from normviz._model.task import run_task

_SCENE, _JOB, _OUTCOME = "scene.normviz", "job.json", "outcome.json"


def run_child(document: Document, words: list[str] | None, source: Path | None = None) -> list[str]:
    """Export with these words of `normviz export`, or with None open the window. Gives the notices.

    A scene's file does not say where its table was read from, so the window is told the `source`.
    """
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(_import_path())}
    environment.pop("QT_QPA_PLATFORM_PLUGIN_PATH", None)  # importing OpenCV points it at another Qt
    with TemporaryDirectory(prefix="normviz-") as name:
        folder = Path(name)
        write_document(document, folder / _SCENE)
        job = {"words": words, "language": language(), "inputs": [str(source)] if source else []}
        (folder / _JOB).write_text(json.dumps(job), "ascii")
        with subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", __name__, name],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as child:
            try:
                said = child.communicate()[1].decode(errors="replace").strip()
            except BaseException:
                child.terminate()  # the window keeps a copy of unsaved work
                child.communicate()
                raise
        if not (folder / _OUTCOME).exists():
            cause = said.splitlines()[-1].removeprefix("normviz: ") if said else child.returncode
            raise NormvizError(tr("The process that draws has stopped: {cause}").format(cause=cause))
        outcome = json.loads((folder / _OUTCOME).read_text("ascii"))
    if "refusal" in outcome:
        raise NormvizError(outcome["refusal"])
    return list(outcome["notices"])


def _import_path() -> list[str]:
    """The caller's, so that the child runs the same code. Its working folder may have changed since."""
    ours = str(Path(__file__).parents[2])
    others = [each for each in sys.path if isinstance(each, str) and Path(each).is_absolute()]
    return others if ours in others else [ours, *others]


def _exported(given: Namespace, document: Document) -> list[str]:
    if export.draws(given):
        from normviz._app.application import start_qt

        start_qt(headless=True)
    given.view = views_in(document.shown.views)
    return run_task(export.exported(given, document))


def _work(folder: Path) -> list[str]:
    job, document = json.loads((folder / _JOB).read_text("ascii")), read_document(folder / _SCENE)
    set_language(job["language"])
    if job["words"] is not None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no half-written file is left
        return _exported(parse(job["words"]), document)
    from normviz._app.application import run_window

    run_window(document, None, document.shown.views, None, map(Path, job["inputs"]))
    return []


def _main(folder: Path) -> None:
    outcome: dict[str, Any]
    try:
        outcome = {"notices": _work(folder)}
    except (NormvizError, MemoryError) as error:
        outcome = {"refusal": describe(error)}
    (folder / _OUTCOME).write_text(json.dumps(outcome), "ascii")


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
