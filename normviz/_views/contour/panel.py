"""Draws one model's contours and ball."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.sandbox import Sandbox
from normviz._views.contour.overlays import Overlays
from normviz._views.contour.picture import ContourPicture, Tangency
from normviz._views.kit.handles import Edge, Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded

ARM = 0.9  # from the sandbox’s optimum to the handles of a round ellipse


class ContourPanel:
    def __init__(self, plot: Plot, colour: str) -> None:
        self.plot, self._colour, theme = plot, colour, plot.theme
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.lit_axis = Rules(plot, faded(theme.ink, 0.16), 7)
        self.contours = Lines(plot, faded(theme.loss, 0.38), 1).named(tr("contours of the loss"))
        self.ball = Lines(plot, colour, 2.5, fill=faded(colour, 0.14))
        self.trail = Lines(plot, theme.muted, 2, dash="dashed")
        self.jumps = Lines(plot, theme.ink, 1.6, dash="dotted")
        self.jump_ends = Markers(plot, theme.ink, 7, hollow=True).named(tr("jump"))
        self.touching = Lines(plot, theme.loss, 2.5)
        self.overlays = Overlays(plot, colour)
        self.long_axis = Lines(plot, theme.loss, 1, dash="dotted")
        self.long_axis.decorative, self.long_axis.on_bare = True, False
        self.centre = Markers(plot, theme.loss, 10, shape="plus")
        self.optimum = Markers(plot, theme.unpenalised, 11, shape="cross")
        self.solution = Markers(plot, theme.solution, 12).named(tr("solution"))
        self.edge = Edge(self.ball, colour)
        self.sandbox = Handles(plot, theme.loss)
        marks = [self.ball, self.touching, self.trail, self.jumps, self.solution, self.optimum]
        # The bold marks count thrice, so that a label would rather cross a faint contour.
        bold = [*marks, *self.overlays.obstacles]
        self.labels = Labels(plot, 14, avoid=[*bold, *bold, *bold, self.contours])
        self.plain_labels = Labels(plot, 14, avoid=bold, backed=False)  # a backing would show on a tint

    def draw(
        self, shown: Tangency, picture: ContourPicture, highlighted: str | None
    ) -> list[tuple[Layer, str]]:
        """Returns the entries for the key."""
        stage = shown.stage
        solved, bounded, traced = (part in picture.parts for part in ("solution", "region", "path"))
        self._draw_axes(shown, highlighted)
        self.contours.set(shown.contours if "contours" in picture.parts else [])
        self.contours.set_colour(faded(self.plot.theme.loss, 0.38 if solved else 1))
        self.touching.set(shown.touching if solved else [])
        self.ball.set([shown.ball.outline] if bounded else [])
        self.trail.set([stage.trail] if traced else [])
        self.jumps.set(stage.jumps if traced else [])
        follows_jumps = traced and not bounded  # a region's arms would run under these marks
        self.jump_ends.set(stage.jumps if follows_jumps else [])
        self.jumps.set_colour(self._colour if follows_jumps else self.plot.theme.ink)
        self.solution.set(shown.point if solved else [])
        self.optimum.set([] if stage.optimum is None else stage.optimum)
        self.centre.set([] if shown.centre is None else shown.centre)
        self.edge.set(shown.grip if bounded and "handles" in picture.parts and shown.grip is not None else [])
        self._draw_sandbox(picture.sandbox, picture.parts)
        labels, more = self.overlays.draw(shown, solved)
        labels += [
            Label.at(
                tr("jump"), np.mean(jump, axis=0), colour=self._colour, sides="n e w s", bold=True, gap=9
            )
            for jump in (stage.jumps if follows_jumps else [])
        ]
        self._draw_labels(shown, labels)
        region = tr("constraint region") if stage.is_slice else tr("constraint region, Ω(w) ≤ t")
        path = tr("solutions for all α, projected") if stage.is_slice else tr("solutions for all α")
        key = [
            (
                self.touching if solved and not self._at_optimum(shown) else self.contours,
                tr("contours of the loss"),
            ),
            *[(self.optimum, self.optimum.name)] * (not self._at_optimum(shown)),
            *[(self.solution, tr("solution"))] * ("gradients" in shown.layers),
            (self.ball, region),
            (self.trail, path),
            (self.jumps, tr("jump")),
            (self.centre, tr("best with the others held")),
        ]
        return [(layer, text) for layer, text in key if not layer.is_empty()] + more

    def _at_optimum(self, shown: Tangency) -> bool:
        """Whether the solution's dot hides w*."""
        return not (shown.fit.alpha or self.solution.is_empty()) and shown.stage.optimum_is_unique

    def axis_near(self, point: Floats) -> int | None:
        """0 across, 1 up."""
        from_up, from_across = np.abs(self.plot.to_pixels(point) - self.plot.to_pixels((0, 0)))
        return int(from_up < from_across) if min(from_up, from_across) < 8 else None

    def _draw_axes(self, shown: Tangency, highlighted: str | None) -> None:
        stage = shown.stage
        self.plot.frame(shown.frame.x, shown.frame.y)
        title = (
            tr("{name} (standardised coefficient)")
            if stage.problem.standardize
            else tr("{name} (coefficient)")
        )
        for side, column, name in zip(("bottom", "left"), stage.pair, stage.names, strict=True):
            # A feature's colour helps to pick it out from many.
            colour = self.plot.theme.feature(stage.features.leaders.get(column)) if stage.is_slice else None
            self.plot.set_axis(side, title.format(name=name), colour=colour)
        across, up = ([0] if name == highlighted else [] for name in stage.names)
        self.lit_axis.set(x=up, y=across)

    def _draw_sandbox(self, sandbox: Sandbox | None, parts: tuple[str, ...]) -> None:
        ends = np.empty((0, 2))
        if sandbox is not None:
            arm = ARM * np.sqrt(sandbox.stretch) * sandbox.long_axis
            ends = np.array([sandbox.x, sandbox.y]) + np.outer([0, 1, -1], arm)
        ends = ends[: 0 if "handles" not in parts else 3 if "axis" in parts else 1]
        self.sandbox.set(ends)
        self.long_axis.set([ends[1:]])

    def _draw_labels(self, shown: Tangency, others: list[Label]) -> None:
        stage = shown.stage
        labels = [
            Label.at(tr("solution"), at, sides="sw ne se nw w e n s", bold=True, gap=10)
            for at in self.solution.points
            if "gradients" not in shown.layers  # their arrows leave it no room, so the key names it
        ]
        if self._at_optimum(shown):
            labels = [Label.at(tr("solution = w*"), shown.point, bold=True, gap=10)]
        elif stage.optimum is not None:
            name = tr("unpenalised w*") if stage.optimum_is_unique else tr("one of many w*")
            if stage.is_slice:
                name = tr("{point}, projected").format(point=name)
            self.optimum.named(name)
            gap = 8 if self.sandbox.is_empty() else 13
            labels.append(
                Label.at("w*", stage.optimum, colour=self.plot.theme.unpenalised, bold=True, gap=gap)
            )
        if shown.budget is not None and not self.edge.is_empty():
            text = tr("t = {budget}, α = {alpha}").format(
                budget=number(shown.budget), alpha=number(shown.fit.alpha)
            )
            others = [
                *others,
                Label.at(text, self.edge.points[0], colour=self._colour, sides="s sw nw n se ne w e", gap=14),
            ]
        plain = self.contours.is_empty() or (self._at_optimum(shown) and not self.ball.is_empty())
        self.labels.set([] if plain else labels + others)
        self.plain_labels.set(labels + others if plain else [])
