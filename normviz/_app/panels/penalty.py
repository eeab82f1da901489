"""The choice of penalty and loss, with their parameters. It all follows from the engine's two lists."""

from collections.abc import Callable, Collection
from dataclasses import MISSING, dataclass, fields
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from normviz._app.panels.models import ModelsPanel
from normviz._app.panels.objective import Objective, objective_lines, restoration_lines
from normviz._app.panels.parameter import ParameterControl, as_value
from normviz._app.panels.scale import Scale
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._engine.inverse.regularisers import REGULARISERS, Regulariser, make_regulariser
from normviz._engine.losses import LOSSES, Loss, make_loss
from normviz._engine.parameters import Parametrised
from normviz._engine.penalties import PENALTIES, Penalty, make_penalty
from normviz._engine.problem import Problem
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import AlphaRule, SameLoss, SameShare, Scene
from normviz._views.kit.controls import Binding, Controls
from normviz._views.kit.theme import Theme
from normviz._views.p_dial import P_TICKS, p_dial, penalty_of_shape, shapes_along_the_dial

_ON_THE_P_DIAL = {penalty_of_shape(p).id for p in shapes_along_the_dial(9)}
_TALL_SCREEN = 880

Kind = type[Parametrised]


def _is_on_the_p_dial(scene: Scene) -> bool:
    return not scene.is_signal and scene.penalty.id in _ON_THE_P_DIAL


def _defaults(kind: Kind) -> dict[str, float | None]:
    """Where each parameter's control starts. None leaves it to the data."""
    declared = kind.declared()
    return {
        each.name: declared[each.name].first if each.default is MISSING else each.default
        for each in fields(kind)
        if each.name in declared
    }


@dataclass(frozen=True)
class _FromData:
    two_classes: bool
    loss: Loss  # the model's kind of loss, with each parameter at its default


def _from_data(data: Prepared, problem: Problem) -> _FromData:
    counts = np.ones(len(data.y)) if data.sample_weight is None else data.sample_weight
    loss = make_loss(problem.loss.id, **_defaults(type(problem.loss)))
    return _FromData(data.classes is not None, loss.bound_to(data.y, counts))


def _objective(queries: Queries) -> Request[tuple[str, ...]]:
    if queries.scene.is_signal:
        return request(restoration_lines, queries.scene.regulariser, priority=Priority.SETUP)
    return request(objective_lines, queries.problem, queries.scene.penalty, priority=Priority.BACKGROUND)


class PenaltyPanel(QWidget):
    laid_out = Signal()  # again, perhaps with fewer controls

    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._only: Collection[str] | None = None
        self._for_data = True
        self._from_data = _FromData(False, make_loss(LOSSES[0].id))
        self.controls = controls = Controls(form=True)
        controls.edited.connect(session.edit)
        self.parameters: dict[tuple[Kind, str], ParameterControl] = {}

        kinds = [(kind.id, kind.title()) for kind in PENALTIES]
        self.penalty_box = controls.choice(
            "", kinds, Binding(lambda scene: scene.model.penalty.id, self._with_penalty_kind, name="penalty")
        )
        self.penalty_box.setObjectName("penalty_box")
        self.penalty_box.setAccessibleName(tr("Penalty"))
        shape = Binding(
            lambda scene: scene.penalty.exponent if _is_on_the_p_dial(scene) else 1.0,
            lambda scene, p: self._with_penalty(scene, penalty_of_shape(p)),
            name="parameters",
        )
        self.p_dial = controls.dial("p", p_dial(), shape)
        self.p_scale = Scale(self.p_dial.slider)
        self.p_scale.set_ticks(P_TICKS)
        self.p_dial.put_beneath(self.p_scale)
        for penalty in PENALTIES:
            if penalty.id not in _ON_THE_P_DIAL:
                self._add_parameters(penalty, self._with_penalty_parameter)
        self.fold = controls.fold(tr("Loss, and holding α"), lambda scene: scene.model.loss is not None)
        self.loss_box = controls.choice(
            tr("Loss"), [], Binding(lambda scene: self._loss(scene).id, _with_loss_kind, name="loss")
        )
        self.loss_box.setObjectName("loss_box")
        for loss in LOSSES:
            self._add_parameters(loss, self._with_loss_parameter)
        self.hold_box = controls.add("", QCheckBox(tr("Hold α when the penalty changes")))
        self.hold_box.setToolTip(tr("Otherwise α is chosen anew, to keep the training loss as it was."))
        self.objective = Objective(theme)
        # As high as the formulas, so that nothing jumps where it takes their place.
        self.models = ModelsPanel(session, theme, self.objective.height())

        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 4)
        column.setSpacing(2)
        column.addWidget(self.models)
        column.addWidget(controls)
        column.addWidget(self.objective)
        column.addStretch(1)

        self._subscriptions = (
            Subscription(session.worker, lambda queries: request(_from_data, queries.data, queries.problem)),
            Subscription(session.worker, _objective),
        )
        self._subscriptions[0].delivered.connect(self._show_from_data)
        self._subscriptions[1].delivered.connect(self.objective.show_lines)
        session.changed.connect(self._follow)
        session.setup_changed.connect(self._show_intention)
        self._show_from_data(self._from_data)

    def set_theme(self, theme: Theme) -> None:
        self.objective.set_theme(theme)
        self.models.set_theme(theme)

    def offer_only(self, controls: Collection[str] | None) -> None:
        """Of a slide's `controls`, and then no formulas. None brings all back."""
        self._only = controls
        self.controls.offer_only(controls)
        self._show_intention()

    def show_for_data(self, for_data: bool) -> None:
        """Otherwise no view in sight has a loss or an α, and only the penalty's shape matters."""
        if for_data != self._for_data:
            self._for_data = for_data
            self._show_intention()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.laid_out.emit()
        return super().event(event)

    def _add_parameters(self, kind: Kind, write: Callable[[Scene, dict[str, float | None]], Scene]) -> None:
        def change(name: str, given: float | str | None) -> None:
            symbol = kind.declared()[name].symbol
            self._session.edit(lambda scene: write(scene, {name: as_value(given, symbol)}))
            self._show_intention()  # even if nothing changed, since the box may hold other text

        for name, default in _defaults(kind).items():
            parameter = kind.declared()[name]
            control = self.controls.add(parameter.symbol, ParameterControl(parameter, default), "parameters")
            control.changed.connect(partial(change, name))
            self.parameters[kind, name] = control

    def _loss(self, scene: Scene) -> Loss:
        return scene.model.loss or make_loss(self._from_data.loss.id)

    def _with_penalty_kind(self, scene: Scene, id: str) -> Scene:
        if scene.is_signal:
            return self._with_penalty(scene, make_regulariser(id))
        kind = next(kind for kind in PENALTIES if kind.id == id)
        return self._with_penalty(scene, make_penalty(id, **_defaults(kind)))

    def _with_penalty_parameter(self, scene: Scene, change: dict[str, float | None]) -> Scene:
        penalty = make_penalty(scene.penalty.id, **{**scene.penalty.parameters, **change})
        return scene if penalty == scene.penalty else self._with_penalty(scene, penalty)

    def _with_penalty(self, scene: Scene, penalty: Penalty | Regulariser) -> Scene:
        if self._holds_alpha(scene):
            return scene.with_model(penalty=penalty, alpha=scene.alpha)  # and any linked models follow
        return scene.with_model(penalty=penalty, alpha=self._session.same_loss() or AlphaRule.DEFAULT)

    def _with_loss_parameter(self, scene: Scene, change: dict[str, float | None]) -> Scene:
        before, shown = self._loss(scene), self._session.scene
        if (loss := make_loss(before.id, **{**before.parameters, **change})) == before:
            return scene
        # A rule that is still being resolved, as in a drag, holds for this step too.
        if self._holds_alpha(scene) or shown is None or isinstance(scene.alpha, AlphaRule | SameShare):
            return scene.with_model(loss=loss)
        return scene.with_model(loss=loss, alpha=SameShare(shown))

    def _holds_alpha(self, scene: Scene) -> bool:
        return self.hold_box.isChecked() and not isinstance(scene.alpha, SameLoss)

    def _follow(self) -> None:
        for subscription in self._subscriptions:
            subscription.follow(self._session.scene)

    def _show_from_data(self, from_data: _FromData) -> None:
        self._from_data = from_data
        self.loss_box.offer(
            (kind.id, kind.title()) for kind in LOSSES if from_data.two_classes or not kind.binary
        )
        self._show_intention()

    def _show_intention(self) -> None:
        scene = self._session.intended
        penalty, kinds = scene.model.penalty, REGULARISERS if scene.is_signal else PENALTIES
        terms = [penalty] if scene.is_signal or not self._for_data else [penalty, self._loss(scene)]
        in_use: dict[Kind, Parametrised] = {type(each): each for each in terms}
        self.penalty_box.offer((kind.id, kind.title()) for kind in kinds)
        self.controls.offer(self.loss_box, self._for_data and not scene.is_signal)
        self.fold.setText(tr("Holding α") if scene.is_signal else tr("Loss, and holding α"))
        for button in (self.fold, self.hold_box):
            self.controls.offer(button, self._for_data)
        # On a slide about the loss, with α held at 0, p would do nothing and pass for the loss's exponent.
        is_idle = self._only is not None and "alpha" not in self._only and scene.model.alpha == 0
        self.controls.offer(self.p_dial, _is_on_the_p_dial(scene) and not (is_idle and self._for_data))
        for (kind, name), control in self.parameters.items():
            self.controls.offer(control, kind in in_use)
            if kind in in_use:
                known = self._from_data.loss.parameters if type(self._from_data.loss) is kind else {}
                control.show_value(in_use[kind].parameters.get(name), known.get(name))
        self.controls.show_scene(scene)
        # On a low screen the table of models takes the formulas' room. One goes before the other comes.
        has_room = self.screen().availableSize().height() >= _TALL_SCREEN * self.objective.theme.scale
        several = len(scene.models) > 1
        parts = {
            self.objective: self._only is None and self._for_data and (has_room or not several),
            self.models: several and (self._only is None or "models" in self._only),
        }
        for part, shown in sorted(parts.items(), key=lambda each: each[1]):
            part.setVisible(shown)


def _with_loss_kind(scene: Scene, id: str) -> Scene:
    """One loss's α says nothing about another's."""
    kind = next(kind for kind in LOSSES if kind.id == id)
    return scene.with_model(loss=make_loss(id, **_defaults(kind)), alpha=AlphaRule.DEFAULT)
