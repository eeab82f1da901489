"""How often L1 recovers a sparse vector, by the number of measurements and of non-zeros."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import publish, stage
from normviz._base.text import number, tr
from normviz._engine.sparse_recovery import most_recovered, weak_threshold
from normviz._model.allowed import allowed_for
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import MinNormOptions, PhaseTransitionOptions
from normviz._views.kit.controls import option, plain_label
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Markers
from normviz._views.kit.plot import Hit, Layer, Plot
from normviz._views.kit.theme import Theme
from normviz._views.view import View

_COLUMNS = 25
Cell = tuple[int, int]  # m and k


@dataclass(frozen=True, eq=False)
class Trials:
    """Those done so far. A trial's place is its seed."""

    unknowns: int
    measurements: tuple[int, ...]  # m, for each column of cells
    most: Indices  # trials × columns: the greatest k that was recovered

    def recovered(self, cell: Cell) -> Mask:
        return np.asarray(self.most[:, self.measurements.index(cell[0])] >= cell[1])

    def shares(self, m: int) -> Floats:
        """For each k from 1 to m."""
        return np.asarray((self.most[:, [self.measurements.index(m)]] >= np.arange(1, m + 1)).mean(axis=0))

    def table(self) -> Floats:
        """A row of m, k and the share for each cell."""
        return np.array(
            [(m, k, share) for m in self.measurements for k, share in enumerate(self.shares(m), 1)]
        )

    def cell_at(self, point: Floats) -> Cell | None:
        if not ((point >= 0) & (point <= 1)).all():
            return None
        m = self.measurements[min(int(point[0] * _COLUMNS), _COLUMNS - 1)]
        return m, max(round(point[1] * m), 1)

    def place_of(self, cell: Cell) -> Floats:
        return np.array([cell[0] / self.unknowns, cell[1] / cell[0]])


@dataclass(frozen=True, eq=False)
class PhasePicture:
    trials: Trials
    boundary: Floats
    marked: list[Floats]  # the place of the problem in `min-norm`, if that is one of this size
    sentence: str


def _request(queries: Queries) -> Request[PhasePicture]:
    options, single = (
        queries.scene.options_of(PhaseTransitionOptions),
        queries.scene.options_of(MinNormOptions),
    )
    trials = request(_run_trials, options.unknowns, options.trials, priority=Priority.BACKGROUND)
    cell = single.measurements, single.sparsity
    marks = single.signal and single.unknowns == options.unknowns and cell[1] <= cell[0] <= options.unknowns
    return request(_picture, trials, cell if marks else None, single.seed)


def _run_trials(unknowns: int, count: int) -> Trials:
    measurements = tuple(unknowns * (2 * column + 1) // (2 * _COLUMNS) for column in range(_COLUMNS))
    found = []
    for seed in range(count):
        with stage(seed / count, (seed + 1) / count):
            found.append(most_recovered(unknowns, measurements, seed))
        publish(trials := Trials(unknowns, measurements, np.array(found)))
    return trials


def _picture(trials: Trials, cell: Cell | None, seed: int) -> PhasePicture:
    m, k, share = trials.table().T
    below = k / m < weak_threshold(m / trials.unknowns)
    sentence = tr(
        "With n = {unknowns} unknowns, L1 recovered {below:.0%} of the vectors below the boundary, "
        "and {above:.0%} of those above it."
    ).format(unknowns=trials.unknowns, below=share[below].mean(), above=share[~below].mean())
    if (
        cell is not None
        and cell[0] in trials.measurements
        and seed < len(recovered := trials.recovered(cell))
    ):
        text = (
            tr("At the mark it recovered {count} of {trials}. The trial with seed {seed} succeeded.")
            if recovered[seed]
            else tr("At the mark it recovered {count} of {trials}. The trial with seed {seed} failed.")
        )
        sentence += " " + text.format(count=recovered.sum(), trials=len(recovered), seed=seed)
    # Closer together at the ends, where the curve is steep.
    deltas = np.sin(np.linspace(0, np.pi / 2, 161)) ** 2
    boundary = np.column_stack([deltas, weak_threshold(deltas)])
    return PhasePicture(trials, boundary, [trials.place_of(cell)] if cell else [], sentence)


def with_trial_of(scene: Scene, trials: Trials, cell: Cell) -> Scene:
    """With `min-norm` at a trial that ends as most of the cell's do; if it is there, at the next trial."""
    now, recovered = scene.options_of(MinNormOptions), trials.recovered(cell)
    sizes = {"signal": True, "unknowns": trials.unknowns, "measurements": cell[0], "sparsity": cell[1]}
    if sizes.items() <= vars(now).items():
        return scene.with_options(MinNormOptions, seed=(now.seed + 1) % len(recovered))
    typical = int(np.argmax(recovered == (recovered.mean() >= 0.5)))
    return scene.with_options(MinNormOptions, **sizes, seed=typical)


def _shade(theme: Theme, share: float) -> QColor:
    never, always = (np.array(QColor(colour).getRgbF()) for colour in (theme.panel, theme.loss))
    return QColor.fromRgbF(*(never + share * (always - never)))


class _Cells(Layer):
    """A cell for each k of each m, shaded by its share. It reaches halfway to the next k, or to the edge."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.trials: Trials | None = None
        self._corners, self._shades = np.empty((0, 2, 2)), list[QColor]()

    def set(self, trials: Trials) -> None:
        if trials is self.trials:
            return
        corners, shares = [], []
        for column, m in enumerate(trials.measurements):
            beneath = 0
            for share, alike in groupby(trials.shares(m).tolist()):  # one box for them all
                # Each runs on under those that are painted after it, so that no reader shows seams.
                bottom = (beneath + 0.5) / m if beneath else 0
                corners.append([(column / _COLUMNS, bottom), ((column + 1.5) / _COLUMNS, 1)])
                shares.append(share)
                beneath += len(list(alike))
        shades = {share: _shade(self.theme, share) for share in set(shares)}
        self.trials, self._corners = trials, np.minimum(corners, 1)
        self._shades = [shades[share] for share in shares]
        self.update()

    def hit(self, pixel: Floats, reach: float) -> Hit | None:
        if self.trials is None or (cell := self.trials.cell_at(self.plot.to_data(pixel))) is None:
            return None
        recovered = self.trials.recovered(cell)
        name = tr("m = {m}, k = {k}: {count} of {trials} recovered").format(
            m=cell[0], k=cell[1], count=recovered.sum(), trials=len(recovered)
        )
        return Hit(reach / 3, self.trials.place_of(cell), name)  # the boundary wins only right on it

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for (start, end), shade in zip(
            self.plot.to_pixels(self._corners).tolist(), self._shades, strict=True
        ):
            box = QRectF(QPointF(*start), QPointF(*end)).normalized()
            painter.fillRect(box.intersected(self.plot.area), shade)


class PhaseTransitionView(View[PhasePicture]):
    id = "phase-transition"
    subject = None
    request = staticmethod(_request)
    needs_data = shows_fit = shows_model = False

    @staticmethod
    def title() -> str:
        return tr("Phase transition")

    @staticmethod
    def as_rows(picture: PhasePicture) -> Iterable[Iterable[object]]:
        trials, (m, k, share) = picture.trials, picture.trials.table().T
        delta = m / trials.unknowns
        columns = delta, k / m, share, weak_threshold(delta), m.astype(int), k.astype(int)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [
            ["delta", "rho", "success", "boundary", "m", "k", "n", "trials"],
            *([*row, trials.unknowns, len(trials.most)] for row in rows),
        ]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot()
        plot.frame((0, 1), (0, 1))
        plot.set_axis("bottom", tr("measurements per unknown, m/n"))
        plot.set_axis("left", tr("non-zeros per measurement, k/m"))
        plot.mouse_shape = Qt.CursorShape.PointingHandCursor
        plot.clicked.connect(self._show_trial)
        self.cells = _Cells(plot)
        self._halo = Lines(plot, theme.paper, 5)
        self._halo.decorative = True
        self.boundary = Lines(plot, theme.penalty, 2.5)
        self.mark = Markers(plot, theme.solution, 11, hollow=True)
        self.mark.decorative, self.mark.on_bare = True, False
        Labels(plot, 14, backed=False).set(
            [
                Label(tr("recovered"), 0.7, 0.17, theme.paper, "on", bold=True),
                Label(tr("not recovered"), 0.32, 0.75, theme.ink, "on", bold=True),
            ]
        )
        shades = {1.0: tr("always"), 0.5: tr("half the time"), 0.0: tr("never")}
        self._swatches = [(Boxes(plot, _shade(theme, share)), name) for share, name in shades.items()]

        sizes = [(size, number(size)) for size in allowed_for(PhaseTransitionOptions, "unknowns").values]
        self.controls.choice(tr("Unknowns"), sizes, option(PhaseTransitionOptions, "unknowns"))
        self.controls.number(tr("Trials"), option(PhaseTransitionOptions, "trials"))
        self.controls.add("", plain_label(tr("Click a cell to see one of its trials")))

    def draw(self, picture: PhasePicture) -> None:
        self.cells.set(picture.trials)
        for line in (self._halo, self.boundary):
            line.set([picture.boundary])
        self.mark.set(picture.marked)
        self.figure.sentence.set(picture.sentence)
        self.figure.key.set([*self._swatches, (self.boundary, tr("Donoho–Tanner boundary"))])

    def _show_trial(self, point: Floats) -> None:
        if self.picture is not None and (cell := (trials := self.picture.trials).cell_at(point)) is not None:
            self.edited.emit(lambda scene: with_trial_of(scene, trials, cell))
            self.view_wanted.emit(MinNormOptions.view)
