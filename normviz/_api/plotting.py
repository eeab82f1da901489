"""`plot` and `show`. What they need is imported late, so that `import normviz` stays quick."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from normviz._api.loading import refusing_with_keywords
from normviz._data.sources import File

if TYPE_CHECKING:
    from normviz._model.slides import Document

Views = str | Iterable[str | tuple[str, Mapping[str, object]]]
_NOTEBOOK_DPI = 110


@dataclass(frozen=True, eq=False, repr=False)
class Figure:
    """Views of one to three fitted models. In a notebook it shows itself."""

    notices: tuple[str, ...]  # everything that was dropped, retyped, guessed or chosen
    _document: "Document"
    _source: Path | None

    def save(self, file: str | os.PathLike[str], **options: Any) -> None:
        """Write what `normviz export -o file` does. The ending chooses the format.

        `options` are that command's: `preset`, `size`, `dpi`, `transparent`, `sweep`, `frames`, `title`,
        `bare`, `notation`, `xlabel`, `xlim`, `ylabel`, `ylim` and `panel`. Its notices come as warnings.
        """
        from normviz._api.child import run_child
        from normviz._api.keywords import export_job

        for notice in run_child(*export_job(self._document, self._source, file, options)):
            warnings.warn(notice, stacklevel=2)

    @cached_property
    def _png(self) -> bytes:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory(prefix="normviz-") as folder:
            self.save(file := Path(folder, "figure.png"), dpi=_NOTEBOOK_DPI)
            return file.read_bytes()

    def _repr_png_(self) -> bytes:
        return self._png

    def __repr__(self) -> str:
        from normviz._model.model_names import model_names
        from normviz._model.slides import views_in

        shown = self._document.shown
        models = zip(model_names(shown.scene.models), shown.scene.models, strict=True)
        fits = "; ".join(f"{name} at alpha={model.alpha:.6g}" for name, model in models)
        return f"<Figure of {', '.join(views_in(shown.views))}: {fits}>"


def plot(
    data: object,
    *,
    views: Views = ("path",),
    alpha: float | str | None = None,
    compare: str | Iterable[str] = (),
    title: str | None = None,
    bare: bool = False,
    **model: Any,
) -> Figure:
    """A figure of the `views` of a model of `data`. It needs no display.

    `data` is whatever `load` takes, a `Dataset`, or a pair (X, y). Each view is an id, or a pair of an id and
    its options, as ("path", {"against": "norm"}). `alpha` is a number, "min", "1se", "aic", "bic" or "gcv";
    by default one where the penalty's effect is plain. `compare` names up to two more penalties, fitted to
    the same training loss.

    `model` takes the keywords of `load` and `fit`, the options of `Figure.save` from `notation` on, and
    `keep` (the only features to use), `degree`, `test_share`, `metric` and `folds` (a count or a column).
    `sample_weight` and `offset` may be names.
    """
    from normviz._api.keywords import posed_document

    with refusing_with_keywords():
        document, notices = posed_document(
            data, views, alpha, compare, model | {"title": title, "bare": bare}
        )
    origin = document.shown.scene.subject.origin
    return Figure(notices, document, origin.path.absolute() if isinstance(origin, File) else None)


def show(
    data: object,
    *,
    views: Views = ("path",),
    alpha: float | str | None = None,
    compare: str | Iterable[str] = (),
    title: str | None = None,
    bare: bool = False,
    **model: Any,
) -> None:
    """Open what `plot` would draw in the window, and return when that is closed.

    The title and the other options for print wait in its export dialog.
    """
    from normviz._api.child import run_child

    figure = plot(data, views=views, alpha=alpha, compare=compare, title=title, bare=bare, **model)
    run_child(figure._document, None, figure._source)
