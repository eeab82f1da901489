"""Draws the resample picture."""

import numpy as np

from normviz._base.text import tr
from normviz._model.view_options import ResampleOptions
from normviz._views.kit.alpha_cursor import AlphaCursor
from normviz._views.kit.controls import option
from normviz._views.kit.labels import shortened
from normviz._views.kit.marks import Boxes, Lines, Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.resample.picture import (
    ResamplePicture,
    Study,
    resample_request,
)
from normviz._views.view import View

_MOST_NAMED = 12


class ResampleView(View[ResamplePicture]):
    id = "resample"
    request = staticmethod(resample_request)

    @staticmethod
    def title() -> str:
        return tr("Resampling")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot, self.errors, self.selection = plot, errors, selection = [
            self.figure.add_plot() for _ in range(3)
        ]
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.curves = Lines(plot, faded(theme.ink, 0.3), 1)
        self.cloud = Markers(plot, faded(theme.ink, 0.45), 6)
        self.true_curve = Lines(plot, theme.truth, 2.5, dash="dashed")
        self.true_point = Markers(plot, theme.truth, 12, shape="diamond")
        with errors.backdrop():
            self.bias = Lines(errors, theme.penalty, 2, dash="dashed")
            self.variance = Lines(errors, theme.loss, 2)
            self.total = Lines(errors, theme.ink, 2.5)
        self.cursor = AlphaCursor(errors, self.set_alpha)
        errors.set_axis("bottom", "α", log=True)
        errors.set_heading(tr("Error of the predictions"))
        self.shares = Boxes(selection, theme.muted)
        selection.set_heading(tr("How often selected"))
        self.controls.number(tr("Samples"), option(ResampleOptions, "samples"))
        self.controls.number(tr("Seed"), option(ResampleOptions, "seed"))

    def draw(self, picture: ResamplePicture) -> None:
        setting = picture.study.setting
        key = self._draw_fits(picture) + self._draw_errors(picture.study)
        self.cursor.show_alpha(picture.alpha, padded(np.log10(setting.alphas), 0))
        self._draw_selection(picture)
        self.figure.sentence.set(picture.sentence)
        self.figure.key.set(key)
        self.figure.feature(
            self.plot, [self.errors, self.selection] if setting.path.penalty.sparse else [self.errors]
        )

    def _draw_fits(self, picture: ResamplePicture) -> list[tuple[Layer, str]]:
        setting, plane = picture.study.setting, picture.study.setting.plane
        self.curves.set(picture.curves)
        self.true_curve.set(setting.truth)
        self.cloud.set([] if plane else picture.cloud)
        self.true_point.set([] if plane else picture.true_point)
        self.plot.frame(*((plane.x_range, plane.y_range) if plane else picture.cloud_ranges))
        titles = [
            tr("{name} (coefficient)").format(name=setting.features.names[column]) for column in picture.pair
        ]
        for side, title in zip(
            ("bottom", "left"),
            (setting.data.input_names[0], setting.data.target) if plane else titles,
            strict=True,
        ):
            self.plot.set_axis(side, title)
        self.plot.set_heading(tr("One fit for each sample"))
        if plane:
            return [(self.true_curve, tr("truth"))] if setting.truth else []
        return [(self.true_point, tr("truth"))] if len(picture.true_point) else []

    def _draw_errors(self, study: Study) -> list[tuple[Layer, str]]:
        x, bias = np.log10(study.setting.alphas), study.squared_bias
        total = study.variance + (0 if bias is None else bias)
        self.variance.set_xy(x, study.variance)
        self.bias.set([] if bias is None else [np.column_stack([x, bias])])
        self.total.set([] if bias is None else [np.column_stack([x, total])])
        top = float(np.nanmax(total, initial=0))
        if bias is not None and top:  # the bias of a flat fit would dwarf the dip that matters
            top = min(top, max(4 * float(np.nanmin(total)), 1.5 * float(np.nanmax(study.variance))) or top)
        self.errors.frame(padded(x, 0.01), (0, 1.2 * top or 1))
        key: list[tuple[Layer, str]] = [
            (self.variance, tr("variance")),
            (self.bias, tr("bias²")),
            (self.total, tr("their sum")),
        ]
        return key[:1] if bias is None else key

    def _draw_selection(self, picture: ResamplePicture) -> None:
        setting, shares, theme = picture.study.setting, picture.selected, self.theme
        truth, features = setting.data.true_coefficients, setting.features
        used, places = np.flatnonzero(shares).tolist(), np.arange(1.0, len(shares) + 1)
        colours = [
            theme.feature(features.leaders.get(each))
            if truth is None
            else theme.truth
            if truth[each]
            else theme.muted
            for each in used
        ]
        per_cent = [(0, "0"), (0.5, "50%"), (1, "100%")]
        if len(shares) <= _MOST_NAMED:
            self.shares.set(
                np.column_stack([0 * shares, -places - 0.36, shares, -places + 0.36])[used], colours
            )
            self.selection.frame((0, 1.08), (-len(shares) - 0.6, -0.4))
            self.selection.set_axis(
                "left",
                ticks=[
                    (-place - 1, shortened(theme, name, 90, 12)) for place, name in enumerate(features.names)
                ],
            )
            self.selection.set_axis("bottom", ticks=per_cent)
        else:
            half = max(0.4, len(shares) / 500)
            self.shares.set(
                np.column_stack([places - half, 0 * shares, places + half, shares])[used], colours
            )
            self.selection.frame((0, len(shares) + 1), (0, 1.05))
            self.selection.set_axis("left", ticks=per_cent)
            self.selection.set_axis(
                "bottom", tr("column") if truth is None else tr("column (green if it matters)"), whole=True
            )
