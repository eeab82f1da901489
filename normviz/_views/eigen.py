"""Ridge along the eigenvectors of the Hessian, beside truncation and early stopping."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.path import Path, Trace
from normviz._engine.penalties import Ridge
from normviz._engine.reduction import Reduction
from normviz._engine.solution import Solution
from normviz._engine.spectrum import Spectrum
from normviz._engine.unpenalised import Unpenalised
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import MOST_MODELS
from normviz._model.view_options import EigenOptions
from normviz._views.kit.controls import option
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Arrows, Boxes, Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme
from normviz._views.scale import Scale, usual_size
from normviz._views.view import Inapplicable, View


@dataclass(frozen=True, eq=False)
class _Basis:
    """With penalty factors, the spectrum is that of the penalised columns, scaled to equal factors."""

    spectrum: Spectrum
    unpenalised: int  # the degrees of freedom that no α takes away
    scale: Scale
    note: str


@dataclass(frozen=True, eq=False)
class EigenPicture:
    spectrum: Spectrum
    alpha: float
    factors: Floats
    degrees_of_freedom: float
    condition: float  # of H + αI
    tallest: float  # of the parts on show
    others: tuple[str, ...]  # those of "truncation" and "stopping" that are shown
    panel: str
    place: int | None  # of the model in the scene, if it is ridge
    sentence: str


def _request(queries: Queries) -> Request[EigenPicture]:
    scene, ridge = queries.scene, Ridge()
    parts = queries.path_of(ridge), queries.trace_of(ridge), queries.unpenalised
    name = model_names(scene.models)[scene.current] if len(scene.models) > 1 else ""
    basis = request(_basis, *parts, priority=Priority.SETUP)
    options = scene.options_of(EigenOptions)
    others = tuple(
        each for each in ("truncation", "stopping") if options.others and options.which in (each, "both")
    )
    place = scene.current if scene.penalty.l1_share == 0 else None
    return request(_picture, basis, queries.fit_under(ridge), place, name, others, options.panel)


def _basis(path: Path, _: Trace, best: Unpenalised) -> _Basis:
    problem = path.problem
    if not len(problem.varying):
        raise Inapplicable(tr("Every column is constant, so the loss has no curvature."))
    notes = [] if problem.loss.quadratic else [tr("This uses the quadratic approximation.")]
    if best.solution is None:
        notes = [tr("There is no w*, so this is the quadratic approximation about the least penalised fit.")]
    elif not problem.loss.strictly_convex:
        notes.append(tr("Only the rows within δ of the fit give the loss any curvature."))
    weights, unpenalised = path.weights[-1] if best.solution is None else best.solution.weights, 0
    if problem.penalty_factor is None:
        spectrum = Spectrum.about(problem, weights)
    else:
        reduction = Reduction(problem, path.penalty)
        datafit, unpenalised = reduction.datafit, reduction.datafit.unpenalised - 1
        if not datafit.columns:
            raise Inapplicable(
                tr("No column is penalised, so ridge shrinks nothing."),
                tr("Penalise every column"),
                lambda scene: scene.with_selection(factors=()),
            )
        eigenvalues, directions, parts = datafit.about(reduction.coordinates(weights)).spectrum
        directions = directions * np.where(parts < 0, -1, 1)[:, None]
        spectrum = Spectrum(eigenvalues, directions, np.abs(parts), datafit.columns - len(eigenvalues))
        notes.append(
            tr("H is that of the penalised columns, each scaled by its factor, with the rest refitted.")
        )
    # A direction sums many columns, so its part may be that much larger than any one's.
    least = usual_size(path) * math.sqrt(len(problem.varying))
    return _Basis(spectrum, unpenalised, Scale.of(spectrum.parts, least), " ".join(notes))


def _picture(
    basis: _Basis, ridge: Solution, place: int | None, name: str, others: tuple[str, ...], panel: str
) -> EigenPicture:
    spectrum, alpha, is_ridge = basis.spectrum, ridge.alpha, place is not None
    factors = spectrum.factors(alpha)
    left = float(factors.sum()) + basis.unpenalised
    sentence = tr(
        "{freedom} of {count:,} degrees of freedom are left, and the "
        "condition number falls from {before} to {after}."
    ).format(
        freedom=number(left),
        count=len(factors) + basis.unpenalised,
        before=number(spectrum.condition(0)),
        after=number(spectrum.condition(alpha)),
    )
    if alpha == 0:
        sentence = tr("At α = 0 nothing is shrunk. The condition number is {before}.").format(
            before=number(spectrum.condition(0))
        )
    elif panel != "all":
        sentence = _of_panel(panel, others).format(
            alpha=number(alpha),
            before=number(spectrum.condition(0)),
            after=number(spectrum.condition(alpha)),
            freedom=number(left),
            count=len(factors) + basis.unpenalised,
            kept=int(spectrum.truncation(alpha).sum()),
        )
    stand_in = "" if is_ridge else tr("This is what ridge would do at the same training loss.")
    if name and not is_ridge:
        stand_in = tr("This is what ridge would do at the training loss of {model}.").format(model=name)
    return EigenPicture(
        spectrum,
        alpha,
        factors,
        left,
        spectrum.condition(alpha),
        basis.scale.holding(spectrum.parts * factors)[1],
        others,
        panel,
        place,
        " ".join(filter(None, [stand_in, sentence, basis.note])),
    )


def _of_panel(panel: str, others: tuple[str, ...]) -> str:
    if panel == "eigenvalues":
        return tr("Adding α = {alpha} lowers the condition number from {before} to {after}.")
    if panel == "components":
        return tr("The size of w along each eigenvector, before and after ridge with α = {alpha}.")
    if "truncation" in others:
        return tr("At α = {alpha}, PCR keeps {kept:,} directions whole, while ridge shrinks them all.")
    return tr("At α = {alpha}, {freedom} of {count:,} degrees of freedom are left.")


class EigenView(View[EigenPicture]):
    id = "eigen"
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Eigenvectors")

    @staticmethod
    def as_rows(picture: EigenPicture) -> Iterable[Iterable[object]]:
        spectrum, factors = picture.spectrum, picture.factors
        columns = spectrum.eigenvalues, factors, spectrum.parts, spectrum.parts * factors
        others = spectrum.truncation(picture.alpha), spectrum.early_stopping(picture.alpha)
        rows = enumerate(np.column_stack([*columns, *others]).tolist(), 1)
        return [
            ["direction", "eigenvalue", "share_kept", "unpenalised", "ridge", "truncation", "early_stopping"],
            *([at, *row] for at, row in rows),
        ]

    @staticmethod
    def named_values(picture: EigenPicture) -> Mapping[str, float]:
        spectrum = picture.spectrum
        values = {
            "degrees_of_freedom": picture.degrees_of_freedom,
            "condition": picture.condition,
            "unpenalised_condition": spectrum.condition(0),
            "components": int(spectrum.truncation(picture.alpha).sum()),
        }
        for at, (eigenvalue, factor) in enumerate(zip(spectrum.eigenvalues, picture.factors, strict=True), 1):
            values |= {f"eigenvalue[{at}]": eigenvalue, f"factor[{at}]": factor}
        return values

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = values, factors, parts = [self.figure.add_plot() for _ in range(3)]
        # Ridge has its model's colour or, where it stands in for another penalty, one that no model has.
        colours = [*map(theme.model, range(MOST_MODELS)), theme.truth]
        values.set_axis("left", tr("eigenvalue"), log=True)
        factors.set_axis("left", tr("shrinkage factor"))
        parts.set_axis("left", tr("component of w"))
        with values.backdrop():
            self.eigenvalues = Markers(values, theme.loss, 13, hollow=True).named(tr("eigenvalue"))
        self.alpha_line = Rules(values, theme.muted, 1.4, dash="dashed")
        self.lifts = Arrows(values, theme.muted, 1.5)
        self.raised = [Markers(values, colour, 8).named("λᵢ + α") for colour in colours]
        self.alpha_label = Labels(values, avoid=[self.eigenvalues, *self.raised])
        Rules(factors, theme.faint).set(y=[0.5, 1])
        self.bars = [Boxes(factors, colour).named(tr("shrinkage factor")) for colour in colours]
        self.truncation = Lines(factors, theme.ink, 2).named(tr("truncation"))
        self.stopping_line = Lines(factors, theme.loss, 1).named(tr("early stopping"))
        self.stopping = Markers(factors, theme.loss, 7, shape="diamond").named(tr("early stopping"))
        with parts.backdrop():
            self.before = Boxes(parts, theme.unpenalised, hollow=True)
        self.after = Boxes(parts, theme.penalty)
        self._colours = colours
        self.controls.toggle(tr("Truncation and early stopping"), option(EigenOptions, "others"))
        which = ("both", tr("both")), ("truncation", tr("truncation")), ("stopping", tr("early stopping"))
        self.which_box = self.controls.choice(tr("Show"), which, option(EigenOptions, "which"))
        panels = (
            ("all", tr("all")),
            ("eigenvalues", tr("eigenvalues")),
            ("factors", tr("shrinkage factors")),
            ("components", tr("components of w")),
        )
        self.controls.choice(tr("Panel"), panels, option(EigenOptions, "panel"))

    def draw(self, picture: EigenPicture) -> None:
        spectrum, (values, factors, parts) = picture.spectrum, self.plots
        places, logs = np.arange(1.0, len(picture.factors) + 1), np.log10(spectrum.eigenvalues)

        def bars(heights: Floats, half: float) -> Floats:
            return np.column_stack([places - half, 0 * places, places + half, heights])

        across, (low, high) = (
            (0.4 - len(places) / 100, 1.01 * len(places) + 0.6),
            (logs[-1] - 0.5, logs[0] + 0.5),
        )
        values.frame(across, (low, high))
        factors.frame(across, (-0.02 * bool(picture.others), 1.05))
        parts.frame(across, (0, padded([0, picture.tallest])[1]))
        for plot in self.plots:
            plot.set_axis("bottom", tr("eigenvector i (steep to flat)"), whole=True)
        self.eigenvalues.set(np.column_stack([places, logs]))
        level = np.log10(max(picture.alpha, 1e-300))
        self.alpha_line.set(y=[level])
        own = MOST_MODELS if picture.place is None else picture.place
        raised = np.column_stack([places, np.log10(spectrum.eigenvalues + picture.alpha)])
        for at, (boxes, markers) in enumerate(zip(self.bars, self.raised, strict=True)):
            boxes.set(bars(picture.factors, 0.36) if at == own else [])
            markers.set(raised[:: -(-len(places) // 50)] if at == own else [])
        gap = np.array([0, 0.025 * (high - low)])  # clear of the markers
        far = (raised[:, 1] - logs > 3 * gap[1]) & (picture.panel == "eigenvalues") & (len(places) <= 50)
        self.lifts.set(self.eigenvalues.points[far] + gap, raised[far] - gap)
        self.controls.offer(self.which_box, bool(picture.others))
        self.before.set(bars(spectrum.parts, 0.42))
        self.after.set(bars(spectrum.parts * picture.factors, 0.28), [self._colours[own]] * len(places))
        self.figure.sentence.set(picture.sentence)
        cropped = spectrum.parts.max() > picture.tallest
        before = tr("unpenalised (some off the scale)") if cropped else tr("unpenalised")
        key: list[tuple[Layer, str]] = [
            (self.bars[own], tr("ridge, λᵢ/(λᵢ + α)")),
            *self._draw_others(picture, places),
            (self.eigenvalues, tr("λᵢ, of H")),
            (self.raised[own], tr("λᵢ + α, of H + αI")),
            (self.before, before),
            (self.after, tr("after ridge")),
        ]
        alone = {"eigenvalues": values, "factors": factors, "components": parts}.get(picture.panel)
        self.figure.key.set(entry for entry in key if alone in (None, entry[0].plot))
        if alone is None:
            main, other = (factors, values) if picture.others else (values, factors)
            self.figure.feature(main, [other, parts])
        else:
            self.figure.line_up([alone])

        self.figure.lay_out()
        (left, _), (low, high) = values.window
        text = f"α = {number(picture.alpha)}" + (" ↑" if level > high else " ↓" if level < low else "")
        self.alpha_label.set(
            [Label(text, left, np.clip(level, low, high), self.theme.muted, "ne se", True, 9)]
        )

    def _draw_others(self, picture: EigenPicture, places: Floats) -> list[tuple[Layer, str]]:
        spectrum, alpha = picture.spectrum, picture.alpha
        truncates, stops = "truncation" in picture.others, "stopping" in picture.others
        count, end = spectrum.truncation(alpha).sum(), len(places)
        cliff = np.array([(0.5, 1), (count + 0.5, 1), (count + 0.5, 0), (end + 0.5, 0)])
        self.truncation.set([cliff[2 * (count == 0) : 4 - 2 * (count == end)]] * truncates)
        stopped = np.column_stack([places, spectrum.early_stopping(alpha)])
        self.stopping_line.set([stopped] * stops)
        self.stopping.set(stopped[:: -(-end // 25)] if stops else [])
        stopping = tr("early stopping, 1 − (1 − ελᵢ)ᵗ at t = 1/εα = {steps}")
        key: list[tuple[Layer, str]] = [
            (self.truncation, tr("truncation to λᵢ ≥ α (PCR)")),
            (self.stopping, stopping.format(steps=number(spectrum.steps(alpha)))),
        ]
        return [(layer, text) for layer, text in key if not layer.is_empty()]
