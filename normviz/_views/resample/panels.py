"""The resample view's panels, each of which draws every model."""

from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.scene import MOST_MODELS, Edit
from normviz._views.kit.curve_names import CurveNames
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Arrows, Boxes, Colour, Markers, Rules
from normviz._views.kit.plot import Layer, Plot, Range, padded
from normviz._views.kit.theme import MODEL_DASHES, faded
from normviz._views.overlay import MODEL_SHAPES, AlphaGrips, model_fill, point_at
from normviz._views.path_axis import shared_title
from normviz._views.resample.picture import ResamplePicture

Key = list[tuple[Layer, str]]
_PER_CENT = [(0.0, "0"), (1.0, "100%"), (0.5, "50%")]


class Fits:
    """Many curves, or a cloud of two coefficients."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.zero = Rules(plot, theme.faint)
        self.curves = [Lines(plot, theme.ink, 1, dash=dash) for dash in MODEL_DASHES]
        self.clouds = [
            Markers(plot, theme.model(at), 7, shape=shape) for at, shape in enumerate(MODEL_SHAPES)
        ]
        self.average = Lines(plot, theme.penalty, 3)
        self.true_curve = Lines(plot, theme.truth, 2.5, dash="dashed")
        self.true_point = Markers(plot, theme.truth, 14, shape="diamond")
        self.bias = Arrows(plot, theme.ink, 2)
        self.bias_label = Labels(plot, 14, backed=False)

    def draw(self, picture: ResamplePicture) -> Key:
        setting, theme, alone = picture.study.setting, self.plot.theme, len(picture.models) == 1
        plane = picture.models[0].study.setting.plane
        self.plot.set_heading(tr("One fit for each training set") * (picture.options.panel != "fits"))
        for place, (curves, cloud) in enumerate(zip(self.curves, self.clouds, strict=True)):
            model = picture.models[place] if place < len(picture.models) else None
            colour = theme.ink if alone else theme.model(place)
            points = np.empty((0, 2)) if model is None or plane else model.cloud
            cloud.set(points, [faded(colour, 0.45 if alone else 0.6)] * len(points))
            curves.set([] if model is None else model.curves)
            curves.set_colour(faded(colour, 0.25 if alone else 0.45))
            for layer in (cloud, curves) if model else ():
                layer.named(tr("one fit") if alone else picture.names[place])
        self.average.set(picture.models[0].average if alone else [])
        self.true_curve.set(setting.truth)
        self._mark_bias(picture)
        self.zero.set(x=[0] * (not plane), y=[0] * (not plane))
        self.true_point.set([] if plane else picture.true_point)
        self.plot.frame(*((plane.x_range, plane.y_range) if plane else picture.cloud_ranges))
        titles = [tr("coefficient of {name}").format(name=picture.features.names[at]) for at in picture.pair]
        for side, title in zip(("bottom", "left"), plane.titles if plane else titles, strict=True):
            self.plot.set_axis(side, title)
        key: Key = [(self.curves[0], tr("one fit"))] * (alone and picture.options.panel == "fits")
        key += [
            (self.average, tr("average fit")),
            (self.true_curve, tr("true function")),
            (self.true_point, tr("true coefficients")),
        ]
        return [entry for entry in key if not entry[0].is_empty()]

    def _mark_bias(self, picture: ResamplePicture) -> None:
        """Where the average is furthest from the truth, if there is room for an arrow."""
        plane, ends = picture.study.setting.plane, np.empty((0, 2))
        if plane and picture.options.panel == "fits" and self.average.polylines and self.true_curve.polylines:
            pairs = np.stack([self.average.polylines[0], self.true_curve.polylines[0]], axis=1)
            pairs = pairs[len(pairs) // 8 : -len(pairs) // 8]  # well within the data
            gaps = np.nan_to_num(np.abs(pairs[:, 0, 1] - pairs[:, 1, 1]))
            if gaps.max() > 0.1 * np.ptp(plane.y_range):
                ends = pairs[gaps.argmax()]
        self.bias.set((ends + ends[::-1]) / 2, ends)
        spots = [0.4 * ends[0] + 0.6 * ends[1]] if len(ends) else []
        self.bias_label.set(Label.at(tr("bias"), at, sides="e w", bold=True) for at in spots)


def _along_the_path(
    plot: Plot, grips: AlphaGrips, picture: ResamplePicture, curves: dict[int, Floats], y_range: Range
) -> None:
    """The axis and the grips, for a curve of each of some models."""
    models = {place: picture.models[place] for place in curves}
    x, axes = np.concatenate([each.x for each in models.values()]), [each.axis for each in models.values()]
    plot.frame(padded(x, 0.01), y_range)
    plot.set_axis("bottom", shared_title(axes), log=axes[0].is_alpha)
    points = {
        place: np.minimum(point, (np.inf, y_range[1]))
        for place, each in models.items()
        if len(point := point_at(each.fit.alpha, each.study.setting.alphas, curves[place]))
    }
    fits = {place: (each.axis, each.fit) for place, each in models.items()}
    grips.set(fits, picture.current, padded(x, 0), points)


class ErrorCurves:
    """One model's parts go by colour. Several models go by colour and dashes, and their parts by name."""

    def __init__(self, plot: Plot, edit: Callable[[Edit], None]) -> None:
        self.plot, theme = plot, plot.theme
        with plot.backdrop():
            self.noise = Lines(plot, theme.muted, 1.5, dash="dotted")
            # Variance, bias² and error.
            self.alone = [
                Lines(plot, theme.loss, 2),
                Lines(plot, theme.penalty, 2, dash="dashed"),
                Lines(plot, theme.ink, 2.5),
            ]
            self.models = [
                [Lines(plot, theme.model(place), width, dash=dash) for width in (1.1, 1.1, 2.6)]
                for place, dash in enumerate(MODEL_DASHES)
            ]
            self.least = Markers(plot, theme.ink, 9, shape="cross").named(tr("least error"))
            self.labels = Labels(plot, 12, avoid=[lines for each in self.models for lines in each])
            self.names = CurveNames(plot, avoid=[self.least])
        self.grips = AlphaGrips(plot, edit)
        self.names.cursor = self.grips.cursor
        self._drawn: object = None
        self._tracked: dict[int, Floats] = {}  # the curve that each model's handle is on
        self._top, self._key = 1.0, Key()

    def draw(self, picture: ResamplePicture) -> Key:
        if self._drawn != (
            wanted := (
                [(each.study, each.axis) for each in picture.models],
                picture.names,
                picture.options.panel,
            )
        ):
            self._drawn, self._top = wanted, _top(picture)
            self._key = self._draw_curves(picture)
        _along_the_path(self.plot, self.grips, picture, self._tracked, (0, self._top))
        return self._key

    def _draw_curves(self, picture: ResamplePicture) -> Key:
        first, alone, new_rows = picture.models[0].study, len(picture.models) == 1, picture.options.new_rows
        total = tr("test error") if new_rows else tr("bias² + variance")
        titles = (
            tr("variance"),
            tr("bias²"),
            tr("out-of-bag error") if first.squared_bias is None else total,
        )
        curves = {
            (place, part): np.column_stack([model.x, values])
            for place, model in enumerate(picture.models)
            for part, values in enumerate((model.study.variance, model.study.squared_bias, model.study.error))
            if values is not None
        }
        for part, (lines, title) in enumerate(zip(self.alone, titles, strict=True)):
            lines.set([curves[0, part]] if alone and (0, part) in curves else [])
            for place, layers in enumerate(self.models):
                if alone or (place, part) not in curves:
                    layers[part].set([])
                else:
                    layers[part].set([curves[place, part]], names=[f"{picture.names[place]}, {title}"])

        main = 0 if first.error is None else 2
        self._tracked = {place: line for (place, part), line in curves.items() if part == main}
        errors = [line for line in self._tracked.values() if main and not np.isnan(line[:, 1]).all()]
        self.least.set([line[np.nanargmin(line[:, 1])] for line in errors])
        self.labels.set(
            Label.at(titles[part], point, colour=self.plot.theme.model(place), gap=4)
            for place, part in curves
            if not alone and part < main and len(point := _clearest(curves, (place, part), self._top))
        )
        ends = padded(np.concatenate([each.x for each in picture.models]), 0.01)
        self.noise.set([] if first.noise is None else [[(x, first.noise) for x in ends]])
        theme, floor = self.plot.theme, tr("irreducible error")
        colours = theme.loss, theme.penalty, theme.truth if new_rows else theme.ink  # as in `validation`
        self.alone[2].set_colour(colours[2])
        named = zip(self.alone, titles, colours, strict=True)
        self.names.name_curves([*named, (self.noise, floor, theme.muted)] if alone else [])
        self.plot.set_axis("left", tr("mean squared error") if main else tr("variance"))
        heading = tr("Bias² + variance") if main and not alone else tr("Prediction error")
        heading = tr("Test error") if new_rows else heading
        self.plot.set_heading("" if alone and picture.options.panel == "errors" else heading)
        key: Key = [
            (lines, title) for lines, title in zip(self.alone, titles, strict=True) if lines.polylines
        ]
        if not alone:
            key = [(layers[main], name) for layers, name in zip(self.models, picture.names, strict=False)]
        key += [] if first.noise is None else [(self.noise, floor)]
        return key + [(self.least, tr("minimum"))] * (picture.options.panel == "errors" and bool(errors))


def _top(picture: ResamplePicture) -> float:
    """Neither the bias of a flat fit nor the variance of a wild one may dwarf the dip that matters."""
    tops = []
    for study in (each.study for each in picture.models):
        problem, variance = study.setting.path.problem, float(np.nanmax(study.variance, initial=0))
        spread = float(problem.shares @ (problem.y - problem.shares @ problem.y) ** 2)
        if study.error is None or np.isnan(study.error).all():
            tops.append(min(variance, spread))
        else:
            floor, least = study.noise or 0.0, float(np.nanmin(study.error))
            excess, most = least - floor, float(np.nanmax(study.error))
            tops.append(min(most, floor + max(3.5 * excess, 1.5 * min(variance, 4 * excess))) or most)
    return 1.2 * max(tops) or 1.0


def _clearest(curves: dict[tuple[int, int], Floats], which: tuple[int, int], top: float) -> Floats:
    """The point of one curve that is furthest from all the others, and from the edges; if it has any."""
    every = np.vstack(list(curves.values()))
    corner, size = (every[:, 0].min(), 0), (np.ptp(every[:, 0]) or 1.0, top)
    shares = np.linspace(0, 1, 6)[:, None, None]

    def dense(line: Floats) -> Floats:
        return np.asarray((((1 - shares) * line[:-1] + shares * line[1:]).reshape(-1, 2) - corner) / size)

    own, others = dense(curves[which]), np.vstack([dense(line) for at, line in curves.items() if at != which])
    gaps = np.fmin.reduce(np.linalg.norm(own[:, None] - others, axis=2), axis=1, initial=np.inf)
    clear = np.nan_to_num(np.minimum(gaps, np.minimum(own, 1 - own).min(axis=1)), nan=-1.0)
    return np.asarray(own[clear.argmax()] * size + corner) if clear.max(initial=0) > 0 else np.empty(0)


class TrueSets:
    def __init__(self, plot: Plot, edit: Callable[[Edit], None]) -> None:
        self.plot, theme = plot, plot.theme
        with plot.backdrop():
            self.curves = [
                Lines(plot, theme.model(at), 2.5, dash=dash) for at, dash in enumerate(MODEL_DASHES)
            ]
        self.grips = AlphaGrips(plot, edit)
        plot.set_heading(tr("How often the true set is found"))
        plot.set_axis("left", tr("share of the fits"), ticks=_PER_CENT)

    def draw(self, picture: ResamplePicture) -> None:
        curves = {
            place: np.column_stack([each.x, each.study.true_set.mean(axis=0)])
            for place, each in enumerate(picture.models)
            if each.study.true_set is not None
        }
        for place, lines in enumerate(self.curves):
            lines.set([curves[place]] if place in curves else [], names=picture.names[place : place + 1])
        self.curves[0].set_colour(
            self.plot.theme.truth if len(picture.models) == 1 else self.plot.theme.model(0)
        )
        _along_the_path(self.plot, self.grips, picture, curves, (-0.02, 1.14))


class Frequencies:
    """A named bar for as many features as fit, the most often selected first."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.lit = Boxes(plot, faded(theme.ink, 0.08))
        self.bars = Boxes(plot, theme.muted)
        self.matter = Markers(plot, theme.truth, 7, shape="diamond")
        self.matter.decorative = True
        self.relevant, self.irrelevant = Boxes(plot, theme.truth), Boxes(plot, theme.muted)  # for the key
        self.swatches = [Boxes(plot, model_fill(theme, place)) for place in range(MOST_MODELS)]
        self.columns: list[int] = []
        plot.set_heading(tr("Selection frequency"))
        plot.wheel_axes = "x"

    def draw(self, picture: ResamplePicture, lit: int | None) -> None:
        """Once the plot has its place."""
        size = self.plot.cell.width(), self.plot.cell.height()
        theme, features, models = self.plot.theme, picture.features, picture.selecting
        shares = np.array([each.selected for each in models.values()])
        order = features.ranking[np.argsort(-shares.sum(axis=0)[features.ranking], kind="stable")]
        most = max(int((size[1] - 72 * theme.scale) / (12.5 * theme.scale)), 2)
        self.columns = columns = order[:most].tolist()
        if lit is not None and lit not in columns:
            columns[-1] = lit
        rows, half = -np.arange(len(columns), dtype=float), 0.36 / len(models)
        boxes, colours, names = [], [], []
        for lane, (place, each) in enumerate(models.items()):
            middles = rows + 0.36 - (2 * lane + 1) * half
            boxes.append(np.column_stack([0 * rows, middles - half, each.selected[columns], middles + half]))
            colours += [self._colour(picture, place, column) for column in columns]
            model = f", {picture.names[place]}" if len(picture.names) > 1 else ""
            names += [features.names[column] + model for column in columns]
        self.bars.set(np.vstack(boxes), colours, names=names)
        # Where colour tells the models apart, a diamond tells the relevant features.
        matters = features.matters if len(picture.models) > 1 else None
        self.matter.set([] if matters is None else np.column_stack([0 * rows + 1.06, rows])[matters[columns]])
        self.lit.set(
            [] if lit is None else [-1e99, -columns.index(lit) - 0.5, 1e99, 0.5 - columns.index(lit)]
        )
        self.plot.frame((0, 1.05 if matters is None else 1.12), (0.4 - max(len(rows), most // 3), 0.6))
        labels = [shortened(theme, features.label(column), 0.5 * size[0], 12) for column in columns]
        self.plot.set_axis("left", ticks=list(zip(rows.tolist(), labels, strict=True)))
        heading, across = tr("Selection frequency"), tr("share of the fits that select it")
        if len(columns) < len(order):
            heading, across = tr("Top {count} of {total:,} features"), tr("selection frequency")
        self.plot.set_heading(heading.format(count=len(columns), total=len(order)))
        self.plot.set_axis("bottom", across, ticks=_PER_CENT)

    def key(self, picture: ResamplePicture) -> Key:
        if picture.features.matters is None:
            return []
        if len(picture.models) > 1:
            return [(self.matter, tr("relevant feature"))]
        return [(self.relevant, tr("relevant feature")), (self.irrelevant, tr("irrelevant feature"))]

    def _colour(self, picture: ResamplePicture, place: int, column: int) -> Colour:
        theme, features = self.plot.theme, picture.features
        if len(picture.models) > 1:
            return model_fill(theme, place)
        if features.matters is None:
            return theme.feature(features.leaders.get(column))
        return theme.truth if features.matters[column] else theme.muted

    def column_at(self, point: Floats | None) -> int | None:
        if point is None or not 0 <= (row := round(-point[1])) < len(self.columns):
            return None
        return self.columns[int(row)]
