"""A restoration along the singular vectors of the blur, as `eigen` shows ridge along the Hessian's."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.text import number, tr
from normviz._data.degradation import Observed
from normviz._engine.inverse.operators import Differences, reciprocal, to_cosines
from normviz._engine.inverse.regularisers import Regulariser
from normviz._engine.inverse.restoration import Restored
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import MOST_MODELS
from normviz._model.subject import SignalSubject
from normviz._views.kit.jagged import JaggedLines
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import MODEL_DASHES, Theme
from normviz._views.view import Inapplicable, View

_MOST_POINTS = 256
_ROOMY = 430  # pixels. The curves of a narrower plot are left to the key


@dataclass(frozen=True, eq=False)
class _Basis:
    """The cosines from the greatest σ down. If they are many, they go in runs that lengthen geometrically."""

    observed: Observed
    order: Indices
    starts: Indices  # of the runs
    middles: Indices

    def middle(self, values: Floats) -> Floats:
        return values.ravel()[self.order[self.middles]]

    def outline(self, factors: Floats) -> Floats:
        """Rows of a component's number and its factor: enough for a smooth curve, and a sheer drop."""
        ordered = factors.ravel()[self.order]
        drop = int(np.diff(ordered).argmin())
        spread = np.geomspace(1, len(ordered), 2 * _MOST_POINTS).round().astype(np.intp) - 1
        kept = np.unique([*self.middles, *spread, drop, drop + 1])
        return np.column_stack([kept + 1.0, ordered[kept]])

    def mean(self, values: Floats) -> Floats:
        """Over each run or, without runs, over a few neighbours: one alone is all but random."""
        ordered = values.ravel()[self.order]
        if len(self.starts) == len(ordered):
            return np.convolve(np.pad(ordered, 4, "reflect"), np.full(9, 1 / 9), "valid")
        return np.asarray(np.add.reduceat(ordered, self.starts) / np.diff(self.starts, append=len(ordered)))

    def size(self, values: Floats) -> Floats:
        return np.sqrt(self.mean(values**2))


@dataclass(frozen=True, eq=False)
class _Spectra:
    basis: _Basis
    singular_values: Floats
    data: Floats
    unpenalised: Floats
    truth: Floats | None


@dataclass(frozen=True, eq=False)
class _Filtered:
    regulariser: Regulariser
    alpha: float
    factors: Floats
    outline: Floats  # of the factors, against the component's number
    parts: Floats
    freedom: float | None  # None where it is no filter


@dataclass(frozen=True, eq=False)
class FiltersPicture:
    spectra: _Spectra
    names: tuple[str, ...]
    current: int
    models: tuple[_Filtered, ...]
    sentence: str


def _request(queries: Queries) -> Request[FiltersPicture]:
    scene, spectra = queries.scene, request(_spectra, queries.observed)
    models = (request(_filtered, spectra, q.scene.regulariser, q.restoration) for q in queries.of_every_model)
    return request(_picture, spectra, model_names(scene.models), scene.current, *models)


def _spectra(observed: Observed) -> _Spectra:
    problem = observed.problem
    if problem.mask is not None:
        reason = tr("Missing samples mix the components, so that no one filter describes the restoration.")
        if observed.signal.has_gaps:
            raise Inapplicable(reason)
        raise Inapplicable(
            reason,
            tr("Bring the missing samples back"),
            lambda scene: scene.with_subject(erased=b"").with_degradation(missing=0.0),
        )
    sizes, count = np.abs(problem.spectrum), problem.data.size
    order = np.lexsort((Differences().spectrum(problem.shape).ravel(), -sizes.ravel().round(14)))
    edges = np.arange(count + 1)
    if count > _MOST_POINTS:
        edges = np.unique(np.geomspace(1, count + 1, _MOST_POINTS // 2).round().astype(np.intp)) - 1
    basis = _Basis(observed, order, edges[:-1], (edges[:-1] + edges[1:] - 1) // 2)
    truth = None if observed.truth is None else basis.size(to_cosines(observed.truth))
    unpenalised = basis.size(problem.components * reciprocal(problem.spectrum))
    data = (
        basis.size(problem.components) if count > _MOST_POINTS else basis.middle(np.abs(problem.components))
    )
    return _Spectra(basis, basis.middle(sizes), data, unpenalised, truth)


def _filtered(spectra: _Spectra, regulariser: Regulariser, found: Restored) -> _Filtered:
    basis, problem, parts = spectra.basis, spectra.basis.observed.problem, to_cosines(found.x)
    if (factors := regulariser.filter(problem, found.alpha)) is not None:
        sizes = basis.size(factors * problem.components * reciprocal(problem.spectrum))
        return _Filtered(
            regulariser,
            found.alpha,
            basis.middle(factors),
            basis.outline(factors),
            sizes,
            float(factors.sum()),
        )
    shares = basis.mean(problem.spectrum * parts * problem.components) * reciprocal(
        basis.mean(problem.components**2)
    )
    outline = np.column_stack([basis.middles + 1.0, shares])
    return _Filtered(regulariser, found.alpha, shares, outline, basis.size(parts), None)


def _picture(spectra: _Spectra, names: tuple[str, ...], current: int, *models: _Filtered) -> FiltersPicture:
    problem, model = spectra.basis.observed.problem, models[current]
    least = float(np.abs(problem.spectrum).min())
    first = tr("With no blur every σᵢ is 1.")
    if problem.blurs:
        first = (
            tr("Undoing the blur multiplies noise by 1/σᵢ, up to {most}.").format(most=number(1 / least))
            if least
            else tr("Undoing the blur multiplies noise by 1/σᵢ, and some σᵢ are 0.")
        )
    if not model.alpha and len(models) == 1:
        return FiltersPicture(spectra, names, current, models, first)
    second = (
        tr("{name} is no filter, so its factors hold only for these data.")
        if model.freedom is None
        else tr("{name} keeps {freedom} of {count:,} degrees of freedom.")
    ).format(name=names[current], freedom=number(model.freedom or 0), count=problem.data.size)
    return FiltersPicture(spectra, names, current, models, f"{first} {second}")


def _logs(places: Floats, values: Floats) -> Floats:
    return np.column_stack([places, np.log10(np.where(values > 0, values, np.nan))])


def _named(text: str, curve: Floats, height: float, colour: str, sides: str) -> list[Label]:
    """Where the curve last passes this height, if it does."""
    (crossings,) = np.nonzero((curve[:-1, 1] - height) * (curve[1:, 1] - height) < 0)
    if not len(crossings):
        return []
    before, after = curve[crossings[-1] : crossings[-1] + 2]
    point = before + (after - before) * (height - before[1]) / (after[1] - before[1])
    return [Label.at(text, point, colour=colour, sides=sides, bold=True, gap=12)]


class FiltersView(View[FiltersPicture]):
    id = "filters"
    subject = SignalSubject
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Filter factors")

    @staticmethod
    def as_rows(picture: FiltersPicture) -> Iterable[Iterable[object]]:
        spectra = picture.spectra
        columns = {"singular_value": spectra.singular_values, "data": spectra.data}
        columns |= {"unpenalised": spectra.unpenalised} | (
            {} if spectra.truth is None else {"truth": spectra.truth}
        )
        for name, model in zip(picture.names, picture.models, strict=True):
            whose = f"{name}: " if len(picture.names) > 1 else ""
            columns |= {f"{whose}filter_factor": model.factors, f"{whose}restoration": model.parts}
        rows = zip(spectra.basis.middles.tolist(), np.column_stack([*columns.values()]).tolist(), strict=True)
        return [["component", *columns], *([at + 1, *row] for at, row in rows)]

    @staticmethod
    def named_values(picture: FiltersPicture) -> Mapping[str, float]:
        freedom = picture.models[picture.current].freedom
        return {} if freedom is None else {"degrees_of_freedom": freedom}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = values, factors, parts = [self.figure.add_plot() for _ in range(3)]
        self.figure.share_axes(self.plots, "x")
        values.set_heading(tr("Singular values, and components of the data"))
        parts.set_heading(tr("Components of the solution"))
        for plot in (values, parts):
            plot.set_axis("left", tr("magnitude"), log=True)
        factors.set_axis("left", tr("filter factor"))
        with values.backdrop():
            self.noise_line = Rules(values, theme.muted, 1, dash="dashed")
            self.data = Markers(values, theme.loss, 4)
            self.singular_values = Lines(values, theme.ink, 2.5)
        self.alpha_line = Rules(values, theme.penalty, 2)
        self.labels = Labels(values, avoid=[self.singular_values, self.data])
        Rules(factors, theme.faint).set(y=[0, 0.5, 1])
        with parts.backdrop():
            self.unpenalised = Lines(parts, theme.unpenalised, 2)
            self.truth = Lines(parts, theme.truth, 2)
        self.factors, self.parts = (
            [JaggedLines(plot, theme.model(at), 2, dash=MODEL_DASHES[at]) for at in range(MOST_MODELS)]
            for plot in (factors, parts)
        )
        self.factor_names = Labels(factors, avoid=self.factors)
        self.part_names = Labels(parts, avoid=[self.unpenalised, self.truth, *self.parts])

    def draw(self, picture: FiltersPicture) -> None:
        spectra, (values, factors, parts), theme = picture.spectra, self.plots, self.theme
        basis, model, noise = spectra.basis, picture.models[picture.current], spectra.basis.observed.noise
        in_runs = len(basis.starts) < len(basis.order)
        places = np.asarray(np.log10(basis.middles + 1.0) if in_runs else basis.middles + 1, float)
        sigmas, data = _logs(places, spectra.singular_values), _logs(places, spectra.data)
        top = math.log10(spectra.data.max() or 1)
        bottom = max(min(padded(sigmas[:, 1], 0)[0], math.log10(noise or 1) - 1), min(top, 0) - 6)
        values.frame(across := padded(places, 0.02), (bottom - 0.2, max(top, 0) + 0.4))
        factors.frame(across, (-0.08, 1.12))
        parts.frame(across, (top - 5.5, top + 1.5))
        for plot in self.plots:
            plot.set_axis("bottom", tr("component i, by falling σᵢ"), log=in_runs, whole=not in_runs)
        formula = model.regulariser.filter_formula if len(picture.models) == 1 else ""
        factors.set_heading(f"{tr('Filter factors')} {formula}".strip())
        self.singular_values.set([sigmas])
        self.data.set(data)
        self.noise_line.set(y=[math.log10(noise)] if noise else [])
        self.unpenalised.set([_logs(places, spectra.unpenalised)])
        self.truth.set([] if spectra.truth is None else [_logs(places, spectra.truth)])
        outlines = [each.outline for each in picture.models]
        if in_runs:
            outlines = [np.column_stack([np.log10(each[:, 0]), each[:, 1]]) for each in outlines]
        for place in range(MOST_MODELS):
            shown, name = picture.models[place : place + 1], picture.names[place : place + 1]
            self.factors[place].set(outlines[place : place + 1], names=name)
            self.parts[place].set([_logs(places, each.parts) for each in shown], names=name)
        cuts = model.regulariser.cuts_at_root_alpha and model.alpha > 0
        self.alpha_line.set(y=[math.log10(model.alpha) / 2] if cuts else [])
        self.figure.sentence.set(picture.sentence)
        key: list[tuple[Layer, str]] = [
            (self.singular_values, tr("singular value σᵢ")),
            (self.data, tr("data")),
        ]
        key += [(self.unpenalised, tr("unpenalised"))] + [(self.truth, tr("truth"))] * (
            spectra.truth is not None
        )
        # A figure of one panel has only that panel's entries.
        lines = self.parts if self.figure.options.panel == 3 else self.factors
        self.figure.key.set([*key, *zip(lines, picture.names, strict=False)])
        room = self.figure.room()
        if room.height() > 0.9 * room.width():
            self.figure.tile(self.plots, 1)
        else:
            self.figure.feature(values, [factors, parts])

        self.figure.lay_out()
        (left, right), window = values.window
        labels = [Label(tr("noise level"), left, at, theme.muted, "se ne") for at in self.noise_line.at_y]
        for level in self.alpha_line.at_y:
            text = f"√α = {number(10**level)}" + (
                " ↑" if level > window[1] else " ↓" if level < window[0] else ""
            )
            labels.insert(0, Label(text, right, float(np.clip(level, *window)), theme.penalty, "nw sw", True))
        is_roomy = values.area.width() > _ROOMY * theme.scale
        if is_roomy and basis.observed.problem.blurs:
            labels += _named(tr("singular values σᵢ"), sigmas, window[0] + 1.2, theme.ink, "w sw")
            labels.append(Label.at(tr("data"), data[len(data) // 8], colour=theme.loss, bold=True, gap=14))
        self.labels.set(labels)
        self.factor_names.set(
            label
            for place, (name, outline) in enumerate(zip(picture.names, outlines, strict=True))
            if len(outlines) > 1 and factors.area.width() > _ROOMY * theme.scale
            for label in _named(
                name, outline, 0.7 + 0.1 * place, theme.model(place), "e w" if place else "w e"
            )
        )
        self.part_names.set(
            self._part_names(places, picture) if parts.area.width() > _ROOMY * theme.scale else []
        )

    def _part_names(self, places: Floats, picture: FiltersPicture) -> list[Label]:
        """Each where it has parted from the others."""
        spectra, theme, (_, (low, high)) = picture.spectra, self.theme, self.plots[2].window
        names = _named(
            tr("unpenalised"), _logs(places, spectra.unpenalised), high - 0.7, theme.unpenalised, "w nw"
        )
        if spectra.truth is not None:
            end = _logs(places, spectra.truth)[-2]
            names.append(Label.at(tr("truth"), end, colour=theme.truth, sides="nw sw", bold=True, gap=20))
        for place, (name, model) in enumerate(zip(picture.names, picture.models, strict=True)):
            if model.alpha:
                names += _named(name, _logs(places, model.parts), low + 0.6, theme.model(place), "w sw")
        return names
