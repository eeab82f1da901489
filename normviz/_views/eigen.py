"""Ridge along the eigenvectors of the Hessian."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.path import Path
from normviz._engine.penalties import Ridge
from normviz._engine.solution import Solution
from normviz._engine.spectrum import Spectrum
from normviz._engine.unpenalised import Unpenalised
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.marks import Boxes, Markers, Rules
from normviz._views.kit.plot import padded
from normviz._views.kit.theme import Theme
from normviz._views.view import Inapplicable, View


@dataclass(frozen=True, eq=False)
class EigenPicture:
    spectrum: Spectrum
    alpha: float
    factors: Floats
    freedom: float
    condition: float  # of H + αI
    sentence: str


def _request(queries: Queries) -> Request[EigenPicture]:
    spectrum = request(_spectrum, queries.path_of(Ridge()), queries.unpenalised, priority=Priority.SETUP)
    return request(_picture, spectrum, queries.fit_under(Ridge()), queries.scene.penalty.exponent == 2)


def _spectrum(path: Path, best: Unpenalised) -> tuple[Spectrum, str]:
    problem = path.problem
    if not len(problem.varying):
        raise Inapplicable(tr("Every column is constant, so the loss has no curvature."))
    if best.solution is None:
        note = tr("There is no w*, so this is the quadratic approximation about the least penalised fit.")
        return Spectrum.about(problem, path.weights[-1]), note
    note = "" if problem.loss.quadratic else tr("This uses the quadratic approximation.")
    return Spectrum.about(problem, best.solution.weights), note


def _picture(found: tuple[Spectrum, str], ridge: Solution, is_ridge: bool) -> EigenPicture:
    (spectrum, note), alpha = found, ridge.alpha
    factors = spectrum.factors(alpha)
    sentence = tr(
        "{freedom} of {count:,} degrees of freedom are left, and the "
        "condition number falls from {before} to {after}."
    ).format(
        freedom=number(factors.sum()),
        count=len(factors),
        before=number(spectrum.condition(0)),
        after=number(spectrum.condition(alpha)),
    )
    if alpha == 0:
        sentence = tr("At α = 0 nothing is shrunk. The condition number is {before}.").format(
            before=number(spectrum.condition(0))
        )
    stand_in = "" if is_ridge else tr("This is what ridge would do at the same training loss.")
    return EigenPicture(
        spectrum,
        alpha,
        factors,
        float(factors.sum()),
        spectrum.condition(alpha),
        " ".join(filter(None, [stand_in, sentence, note])),
    )


class EigenView(View[EigenPicture]):
    id = "eigen"
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Eigen-directions")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = values, factors, parts = [self.figure.add_plot() for _ in range(3)]
        values.set_heading(tr("Eigenvalues λᵢ"))
        factors.set_heading(tr("Share kept, λᵢ/(λᵢ + α)"))
        parts.set_heading(tr("Parts of w*"))
        values.set_axis("left", log=True)
        with values.backdrop():
            self.eigenvalues = Markers(values, theme.loss, 8)
        self.alpha_line = Rules(values, theme.penalty, 2)
        self.alpha_label = Labels(values, avoid=[self.eigenvalues])
        Rules(factors, theme.faint).set(y=[0.5, 1])
        self.factors = Boxes(factors, theme.penalty)
        with parts.backdrop():
            self.before = Boxes(parts, theme.unpenalised, hollow=True)
        self.after = Boxes(parts, theme.solution)

    def draw(self, picture: EigenPicture) -> None:
        spectrum, (values, factors, parts) = picture.spectrum, self.plots
        places, logs = np.arange(1.0, len(picture.factors) + 1), np.log10(spectrum.eigenvalues)

        def bars(heights: Floats, half: float) -> Floats:
            return np.column_stack([places - half, 0 * places, places + half, heights])

        across, (low, high) = (0.4 - len(places) / 100, 1.01 * len(places) + 0.6), (logs[-1] - 1, logs[0] + 1)
        values.frame(across, (low, high))
        factors.frame(across, (0, 1.05))
        parts.frame(across, (0, padded(np.append(spectrum.parts, 0))[1]))
        for plot in self.plots:
            plot.set_axis("bottom", tr("direction (steep to flat)"), whole=True)
        self.eigenvalues.set(np.column_stack([places, logs]))
        level = np.log10(max(picture.alpha, 1e-300))
        self.alpha_line.set(y=[level])
        beyond = " ↑" if level > high else " ↓" if level < low else ""
        self.alpha_label.set(
            [
                Label(
                    f"α = {number(picture.alpha)}{beyond}",
                    across[1],
                    np.clip(level, low, high),
                    self.theme.penalty,
                    "nw sw",
                    True,
                )
            ]
        )
        self.factors.set(bars(picture.factors, 0.36))
        self.before.set(bars(spectrum.parts, 0.42))
        self.after.set(bars(spectrum.parts * picture.factors, 0.28))
        self.figure.sentence.set(picture.sentence)
        self.figure.key.set([(self.before, tr("unpenalised")), (self.after, tr("after ridge"))])
        self.figure.feature(values, [factors, parts])
