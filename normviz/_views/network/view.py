"""Draws the network picture."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from normviz._base.text import number, tr
from normviz._data.generators import TwoClass
from normviz._model.scene import Scene
from normviz._model.view_options import NetworkOptions
from normviz._views.kit.chosen import chosen, set_key
from normviz._views.kit.controls import option
from normviz._views.kit.plot import Plot
from normviz._views.kit.theme import Theme
from normviz._views.kit.timeline import Timeline, film
from normviz._views.network.panels import Diagram, Entries, FunctionPlot, Histogram, LossPlot, PredictionsPlot
from normviz._views.network.picture import NetworkPicture, Panel, network_request
from normviz._views.network.runs import LOOKS, TEST, TRAINING, VALIDATION
from normviz._views.overlay import rows_by_model, series_rows
from normviz._views.view import View

_EPOCH = option(NetworkOptions, "epoch")


def _lowered(scene: Scene) -> Scene:
    return scene.with_model(alpha=scene.alpha / 10) if isinstance(scene.alpha, float) else scene


def _on_the_rings(scene: Scene) -> Scene:
    return scene.with_data(TwoClass(shape="rings")).with_model(alpha=0.005)


def _rows(panel: Panel) -> list[list[object]]:
    setting, weights = panel.run.entrant.setting, panel.weights
    marks = (
        ("earlier_class", "later_class")
        if setting.problem.loss.binary
        else ("training_rows", "validation_rows")
    )
    return series_rows(
        {
            "data": [] if setting.plane is None else [setting.plane.points],
            **{name: [points] for name, points in zip(marks, panel.marks, strict=True)},
            "model": panel.model.lines,
            "member": panel.members,
            "truth": setting.truth,
            "training_loss": [panel.curve(TRAINING)],
            "validation_loss": [panel.curve(VALIDATION)],
            "test_loss": [panel.curve(TEST)],
            "weight": [np.column_stack([np.arange(1, len(weights) + 1), weights])],
        }
    )


def _values(panel: Panel) -> dict[str, float]:
    return {
        "training_loss": panel.training,
        "validation_loss": panel.validation,
        "best_epoch": int(LOOKS[panel.run.best]),
        "weights": len(panel.weights),
        "zeros": panel.zeros,
        "l2_norm": float(np.linalg.norm(panel.weights)),
    } | ({"test_loss": panel.test} if panel.run.entrant.setting.test else {})


class NetworkView(View[NetworkPicture]):
    id = "network"
    shows_fit = False
    request = staticmethod(network_request)

    @staticmethod
    def title() -> str:
        return tr("Neural network")

    @staticmethod
    def run_frames(scene: Scene, picture: NetworkPicture) -> Sequence[Scene]:
        return film(scene, _EPOCH, LOOKS)

    @staticmethod
    def as_rows(picture: NetworkPicture) -> Iterable[Iterable[object]]:
        return rows_by_model(["series", "x", "y"], picture.names, [*map(_rows, picture.panels)])

    @staticmethod
    def named_values(picture: NetworkPicture) -> Mapping[str, float]:
        """Those of the first network are also there without its number."""
        each = [_values(panel) for panel in picture.panels]
        numbered = {f"{name}[{at}]": value for at, own in enumerate(each, 1) for name, value in own.items()}
        return each[0] | numbered

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        figure, controls = self.figure, self.controls
        self.functions = [FunctionPlot(plot) for plot in figure.add_panels()]
        self.predictions = [PredictionsPlot(plot) for plot in figure.add_panels()]
        self.losses = LossPlot(figure.add_plot())
        self.timeline = Timeline(self.losses.plot, _EPOCH, LOOKS, self.edited.emit)
        self.diagrams = [Diagram(plot) for plot in figure.add_panels(axes=False, shared="")]
        self.histogram = Histogram(figure.add_plot())

        regularisers = {
            "penalty": tr("The penalty"),
            "none": tr("No regulariser"),
            "dropout": tr("Dropout"),
            "noise": tr("Input noise"),
            "early": tr("Early stopping"),
            "average": tr("An average of networks"),
        }
        self.ticks = controls.menu(
            tr("Regularisers"), regularisers.items(), option(NetworkOptions, "regularisers")
        )
        self.own_controls = {
            "dropout": controls.number(tr("Dropout rate"), option(NetworkOptions, "dropout")),
            "noise": controls.number(tr("Input noise"), option(NetworkOptions, "noise")),
            "average": controls.number(tr("Networks"), option(NetworkOptions, "members")),
        }
        self.own_controls["average"].setToolTip(
            tr("Each learns a bootstrap sample, from a start of its own.")
        )
        self.own_controls["noise"].setToolTip(tr("In standard deviations of each input."))
        optimisers = {"sgd": "SGD", "adam": "Adam", "adamw": "AdamW"}
        self.optimiser_box = controls.choice("", optimisers.items(), option(NetworkOptions, "optimiser"))
        self.optimiser_box.setAccessibleName(tr("Optimiser"))
        self.player = self.add_player(self.timeline.player())
        controls.number(tr("Units a layer"), option(NetworkOptions, "units"))
        controls.number(tr("Seed"), option(NetworkOptions, "seed"))
        self.own_controls["penalty"] = controls.toggle(
            tr("Penalise the biases too"), option(NetworkOptions, "biases_too")
        )
        self.lower_button = self.own_controls["silenced"] = controls.button(tr("Divide α by 10"), _lowered)
        self.classes_button = self.own_controls["silenced table"] = controls.button(
            tr("Use the two rings"), _on_the_rings
        )
        panels = {
            "function": tr("Learnt function"),
            "losses": tr("Loss"),
            "connections": tr("Connections"),
            "weights": tr("Weights"),
        }
        self.panel_ticks = controls.menu(tr("Panels"), panels.items(), option(NetworkOptions, "panels"))
        self._offer_controls(["penalty"])

    def draw(self, picture: NetworkPicture) -> None:
        panels, figure = picture.panels, self.figure
        kinds, has_plane = (
            [panel.run.entrant.kind for panel in panels],
            panels[0].run.entrant.setting.plane is not None,
        )
        if any(panel.run.is_silenced for panel in panels):
            kinds += ["silenced"] if has_plane else ["silenced", "silenced table"]
        self._offer_controls(kinds)
        self.shows_model = "penalty" in kinds
        parts: Sequence[FunctionPlot | PredictionsPlot] = self.functions if has_plane else self.predictions
        plots = [part.plot for part in parts[: len(panels)]]
        alike = has_plane or len({panel.run.entrant.setting.problem.loss.binary for panel in panels}) == 1
        figure.share_axes([part.plot for part in parts], "xy" if alike else "")
        key = [entry for part, panel in zip(parts, panels, strict=False) for entry in part.draw(panel)]
        key += self.losses.draw(panels, alone=picture.parts == ("losses",))
        tag = tr("epoch {epoch:,}").format(epoch=picture.epoch)
        self.timeline.set(picture.epoch, tag, is_still=figure.is_still)
        self.panel_ticks["weights"].setVisible(len(panels) == 1)
        key += self._draw_several(picture, plots) if len(panels) > 1 else self._draw_one(picture, plots[0])
        figure.sentence.set(picture.sentence)
        set_key(figure, key)

    def _draw_one(self, picture: NetworkPicture, plot: Plot) -> Entries:
        (panel,), diagram = picture.panels, self.diagrams[0]
        plot.set_heading(panel.heading)
        first = panel.run.entrant.kind == "average"
        diagram.plot.set_heading(tr("First member") if first else tr("Connections"))
        self.histogram.plot.set_heading(tr("Its weights") if first else tr("Weights"))
        plots = {"function": plot, "losses": self.losses.plot, "connections": diagram.plot}
        main, *others = chosen(plots | {"weights": self.histogram.plot}, picture.parts)
        if len(others) == 3:
            self._place([plot], panel.run.entrant.setting.is_square)
        else:
            self.figure.feature(main, others)
        return diagram.draw(panel.network, large=len(others) < 2) + self.histogram.draw(panel.weights)

    def _draw_several(self, picture: NetworkPicture, plots: list[Plot]) -> Entries:
        """There is room for each one's function or for its connections, and the function comes first."""
        panels, parts, key = picture.panels, picture.parts, []
        if "connections" in parts and "function" not in parts:
            plots = [diagram.plot for diagram in self.diagrams[: len(panels)]]
            for diagram, panel in zip(self.diagrams, panels, strict=False):
                key += diagram.draw(panel.network, large=True)
        self.figure.head_panels(plots, [panel.heading for panel in panels], current=-1)
        if "losses" not in parts:  # so there are no curves for the headings' colours to name
            has_room = len(panels) == 2 and panels[0].run.entrant.setting.test
            text = tr("{name} (test loss {loss})") if has_room else "{name}"
            for plot, panel in zip(plots, panels, strict=True):
                plot.set_heading(text.format(name=panel.heading, loss=number(panel.test)))
            self.figure.line_up(plots, aspect=1.0)
        elif "function" in parts or "connections" in parts:
            self._place(plots, is_square=False)
        else:
            self.figure.line_up([self.losses.plot])
        return key

    def _place(self, plots: list[Plot], is_square: bool) -> None:
        room, losses, count = self.figure.room(), self.losses.plot, len(plots)
        shape = room.width() / max(room.height(), 1)
        if count == 1 and is_square and 1.7 < shape <= 2.6:  # a 1:1 boundary needs the whole height
            edge = min(1.05 / shape, 0.48)
            middle = (1 + edge) / 2
            below = {
                self.diagrams[0].plot: (edge, 0.54, middle, 1.0),
                self.histogram.plot: (middle, 0.54, 1.0, 1.0),
            }
            self.figure.place({plots[0]: (0.0, 0.0, edge, 1.0), losses: (edge, 0.0, 1.0, 0.54)} | below)
        elif count == 1:
            self.figure.tile(
                [*plots, losses, self.diagrams[0].plot, self.histogram.plot], 4 if shape > 2.6 else 2
            )
        elif shape > 0.72 * (count + 1):
            self.figure.tile([*plots, losses], count + 1)
        else:
            border = min(max(shape / count + 0.08, 0.4), 0.63)
            above = {plot: (at / count, 0.0, (at + 1) / count, border) for at, plot in enumerate(plots)}
            self.figure.place(above | {losses: (0, border, 1, 1)})

    def _offer_controls(self, kinds: list[str]) -> None:
        for kind, control in self.own_controls.items():
            self.controls.offer(control, kind in kinds)
