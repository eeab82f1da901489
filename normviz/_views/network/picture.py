"""The numbers that the network view draws: each run, at the cursor's epoch."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.learning.network import Network
from normviz._engine.penalties import Lasso, Ridge
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.view_options import NetworkOptions
from normviz._views.data_plane import Traced
from normviz._views.kit.timeline import stop_at
from normviz._views.network.runs import LOOKS, TEST, TRAINING, VALIDATION, Run, mean_output, runs_request

_MOST_MARKS = 150  # of the training rows, and of the validation rows


@dataclass(frozen=True, eq=False)
class Panel:
    run: Run
    look: int
    model: Traced
    members: list[Floats]  # each one's own lines, in an average
    # With no plane: training and validation rows' predicted and actual values. For two classes, the ranks and
    # chances of each class's validation rows.
    marks: tuple[Floats, Floats]

    @property
    def name(self) -> str:
        return self.run.entrant.name

    @property
    def heading(self) -> str:
        """With the numbers that decide it. Of a network one says L2 and L1, not ridge and lasso."""
        entrant, recipe = self.run.entrant, self.run.entrant.recipes[0]
        if entrant.kind == "early":
            return tr("{name}, epoch {epoch:,}").format(name=self.name, epoch=self.epoch)
        if entrant.kind != "penalty":
            return self.name
        names: dict[type, str] = {Ridge: tr("L2 penalty"), Lasso: tr("L1 penalty")}
        name = names.get(type(recipe.penalty), self.name)
        text = tr("{name}, α = {alpha}, biases too") if recipe.biases_too else tr("{name}, α = {alpha}")
        return text.format(name=name, alpha=number(recipe.alpha)) if recipe.alpha else tr("No regulariser")

    @property
    def epoch(self) -> int:
        return int(LOOKS[self.look])

    @property
    def network(self) -> Network:
        """In an average, the first."""
        return self.run.networks[self.look][0]

    @property
    def weights(self) -> Floats:
        return self.network.parameters[self.network.is_weight]

    @property
    def zeros(self) -> int:
        return int(np.count_nonzero(self.weights == 0))

    @property
    def training(self) -> float:
        return float(self.run.losses[self.look, TRAINING])

    @property
    def validation(self) -> float:
        return float(self.run.losses[self.look, VALIDATION])

    @property
    def test(self) -> float:
        return float(self.run.losses[self.look, TEST]) if self.run.entrant.setting.test else np.nan

    @property
    def constant(self) -> float | None:
        """What it predicts, if that is the same for every training row."""
        rows = self.run.entrant.setting.training
        outputs = mean_output(self.run.networks[self.look], rows.inputs)
        return float(rows.loss.mean(rows.eta(outputs)).mean()) if np.ptp(outputs) < 1e-3 else None

    def curve(self, rows: int) -> Floats:
        """Epochs and losses, on the TRAINING, VALIDATION or TEST rows."""
        losses = self.run.losses[: self.run.best + 1] if self.run.entrant.kind == "early" else self.run.losses
        if rows >= losses.shape[1]:
            return np.empty((0, 2))
        return np.column_stack([LOOKS[: len(losses)], losses[:, rows]])[~np.isnan(losses[:, rows])]


@dataclass(frozen=True, eq=False)
class NetworkPicture:
    panels: list[Panel]
    epoch: int
    parts: tuple[str, ...]  # the plots that are ticked
    sentence: str

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(panel.name for panel in self.panels)


def network_request(queries: Queries) -> Request[NetworkPicture]:
    scene = queries.scene
    return request(_picture, runs_request(queries), scene.options_of(NetworkOptions), len(scene.models))


def _panel(run: Run, epoch: int) -> Panel:
    scored = np.flatnonzero(~np.isnan(run.losses[: stop_at(LOOKS, epoch) + 1, TRAINING]))
    look = min(int(scored[-1]), run.best if run.entrant.kind == "early" else len(LOOKS))
    setting, members, nothing = run.entrant.setting, run.networks[look], np.empty((0, 2))
    if setting.plane is None or setting.probes is None:
        return Panel(run, look, Traced([], []), [], _marks(run, look))
    etas = [setting.probes.eta(member.output(setting.probes.inputs)) for member in members]
    own = [line for eta in etas if len(etas) > 1 for line in setting.plane.traced(setting.problem, eta).lines]
    return Panel(
        run, look, setting.plane.traced(setting.problem, np.mean(etas, axis=0)), own, (nothing, nothing)
    )


def _marks(run: Run, look: int) -> tuple[Floats, Floats]:
    setting, marks = run.entrant.setting, []
    for examples in (setting.training, setting.validation):
        some = examples.part(np.arange(0, len(examples.y), -(-len(examples.y) // _MOST_MARKS)))
        marks.append(
            np.column_stack([some.loss.mean(some.eta(mean_output(run.networks[look], some.inputs))), some.y])
        )
    if not setting.problem.loss.binary:
        return marks[0], marks[1]
    chances, classes = marks[1][np.argsort(marks[1][:, 0], kind="stable")].T
    ranked = np.column_stack([np.arange(1, len(chances) + 1), chances])
    return ranked[classes == 0], ranked[classes == 1]


def _picture(runs: tuple[Run, ...], options: NetworkOptions, models: int) -> NetworkPicture:
    wanted, parts = options.epoch, options.panels or ("function",)
    panels = [_panel(run, wanted) for run in runs]
    epoch = max(int(LOOKS[min(stop_at(LOOKS, wanted), len(run.losses) - 1)]) for run in runs)
    penalised = [panel for panel in panels if panel.run.entrant.kind == "penalty"]
    sentences = _about_one(panels[0]) if len(panels) == 1 else _about_several(panels, epoch, parts)
    for panel in penalised:
        sentences += _about_penalty(panel)
    if 0 < len(penalised) < models:
        sentences.append(tr("There is room only for the current model."))
    return NetworkPicture(
        panels, epoch, parts, " ".join(dict.fromkeys([*sentences, *runs[0].entrant.setting.notes]))
    )


def _about_one(panel: Panel) -> list[str]:
    entrant = panel.run.entrant
    text = (
        tr("After {epoch:,} epochs the training loss is {training} and the test loss {test}.")
        if entrant.setting.test
        else tr(
            "After {epoch:,} epochs the training loss is {training} and the validation loss {validation}."
        )
    )
    losses = {name: number(getattr(panel, name)) for name in ("training", "validation", "test")}
    sentences = [text.format(epoch=panel.epoch, **losses)]
    if entrant.kind == "penalty" and entrant.recipes[0].penalty.sparse:
        text = tr("{zeros} of {total} weights are exactly zero.")
        sentences.append(text.format(zeros=panel.zeros, total=len(panel.weights)))
    if entrant.kind == "average":
        rows = entrant.setting.validation
        own = np.mean([rows.mean_loss(each.output(rows.inputs)) for each in panel.run.networks[panel.look]])
        text = tr("The average’s validation loss is {average}, where its members’ mean is {members}.")
        sentences.append(text.format(average=number(panel.validation), members=number(float(own))))
    return sentences


def _about_several(panels: list[Panel], epoch: int, parts: tuple[str, ...]) -> list[str]:
    """The validation loss goes with its curves. Without them the test loss is the better measure."""
    if len({panel.run.entrant.setting.problem.loss for panel in panels}) > 1:
        return [tr("They start from one seed. Their losses are of different kinds, so do not compare.")]
    on_test = "losses" not in parts and panels[0].run.entrant.setting.test is not None
    if on_test and len(panels) == 2:  # their headings give the test loss
        left, right = (number(panel.training) for panel in panels)
        return [
            tr("The training loss is {left} on the left and {right} on the right.").format(
                left=left, right=right
            )
        ]
    text = (
        tr("Test loss, from left to right: {losses}.")
        if on_test
        else tr("The networks start from one seed. Validation loss at epoch {epoch:,}, in order: {losses}.")
    )
    losses = ", ".join(number(panel.test if on_test else panel.validation) for panel in panels)
    return [text.format(epoch=epoch, losses=losses)]


def _about_penalty(panel: Panel) -> list[str]:
    (recipe,), setting, notes = panel.run.entrant.recipes, panel.run.entrant.setting, []
    if panel.run.is_silenced:
        notes.append(tr("At this α the network ends by predicting a constant."))
    if recipe.warm_up and recipe.alpha and recipe.penalty.l1_share != 0:
        notes.append(tr("The penalty is in full force from epoch {epoch}.").format(epoch=recipe.warm_up))
    if recipe.penalty.sparse and not recipe.penalty.separable:
        notes.append(tr("The weights out of each unit are a group."))
    if setting.problem.penalty_factor is not None:
        notes.append(tr("Penalty factors belong to columns, so they do not act here."))
    return notes
