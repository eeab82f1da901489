"""The choice of penalty and loss, with the objective that they make."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from normviz._app.panels.scale import Scale
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._engine.penalties import PENALTIES, ElasticNet, Penalty, make_penalty
from normviz._engine.problem import Problem
from normviz._model.request import Priority, request
from normviz._model.scene import AlphaRule, SameLoss, Scene
from normviz._views.kit.controls import Binding, Controls, dial_between
from normviz._views.kit.formula import Formula, typeset
from normviz._views.kit.theme import Theme
from normviz._views.p_dial import P_TICKS, p_dial, penalty_of_shape

_FIRST_P = 1.5


def _objective(problem: Problem, penalty: Penalty) -> tuple[str, ...]:
    lines = r"J = L + \alpha \, \Omega", "L = " + problem.loss.formula, r"\Omega = " + penalty.formula
    return tuple(map(typeset, lines))


def _losses(data: Prepared, problem: Problem) -> tuple[bool, str]:
    return data.classes is not None, problem.loss.id


class Objective(QWidget):
    """Three typeset lines, in a fixed room so that the controls around them stay put."""

    _HEIGHTS = (22, 42, 40)

    def __init__(self, theme: Theme) -> None:
        super().__init__(accessibleName=tr("The objective"))
        self.theme = theme
        self._lines: tuple[str, ...] = ()
        self.formulas: list[Formula] = []
        self.setFixedHeight(round(sum(self._HEIGHTS) * theme.scale))

    def show_lines(self, lines: tuple[str, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.set_theme(self.theme)

    def set_theme(self, theme: Theme) -> None:
        self.theme, self.formulas = theme, [Formula(line, theme) for line in self._lines]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = 0
            for formula, height in zip(self.formulas, self._HEIGHTS, strict=False):
                formula.draw(
                    painter, QRectF(0, top * self.theme.scale, self.width(), height * self.theme.scale)
                )
                top += height


class PenaltyPanel(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._loss = "squared"
        self.controls = controls = Controls(form=True)
        controls.edited.connect(session.edit)

        kinds = [(kind.id, kind.title()) for kind in PENALTIES]
        kind = Binding(
            lambda scene: scene.penalty.id, lambda scene, id: self._with(scene, make_penalty(id, p=_FIRST_P))
        )
        self.penalty_box = controls.choice("", kinds, kind)
        self.penalty_box.setObjectName("penalty_box")
        self.penalty_box.setAccessibleName(tr("Penalty"))
        shape = Binding(
            lambda scene: 1.0 if scene.penalty.exponent is None else scene.penalty.exponent,
            lambda scene, p: self._with(scene, penalty_of_shape(p)),
        )
        self.p_dial = controls.dial("p", p_dial(), shape)
        self.p_scale = Scale(self.p_dial.slider)
        self.p_scale.set_ticks(P_TICKS)
        self.p_dial.put_beneath(self.p_scale)
        mix = Binding(
            lambda scene: getattr(scene.penalty, "l1_ratio", 0.5),
            lambda scene, share: self._with(scene, ElasticNet(share)),
        )
        self.mix_dial = controls.dial(tr("L1 share r"), dial_between(0, 1), mix)
        self.hold_box = controls.add("", QCheckBox(tr("Hold α when the penalty changes")))
        self.hold_box.setToolTip(tr("Otherwise α is chosen anew, to keep the training loss as it was."))
        losses = [("squared", tr("squared")), ("logistic", tr("logistic"))]
        loss = Binding(
            lambda scene: scene.model.loss or self._loss,
            lambda scene, id: scene.with_model(loss=id, alpha=AlphaRule.DEFAULT),
        )
        self.loss_box = controls.choice(tr("Loss"), losses, loss)
        controls.offer(self.loss_box, False)
        self.objective = Objective(theme)

        column = QVBoxLayout(self)
        column.setContentsMargins(8, 6, 8, 4)
        column.setSpacing(2)
        column.addWidget(controls)
        column.addWidget(self.objective)
        column.addStretch()

        self._subscriptions = (
            Subscription(session.worker, lambda queries: request(_losses, queries.data, queries.problem)),
            Subscription(
                session.worker,
                lambda queries: request(
                    _objective, queries.problem, queries.scene.penalty, priority=Priority.BACKGROUND
                ),
            ),
        )
        self._subscriptions[0].delivered.connect(lambda losses: self._show_losses(*losses))
        self._subscriptions[1].delivered.connect(self.objective.show_lines)
        session.changed.connect(self._follow)
        session.intention_changed.connect(self._show_intention)
        self._show_intention()

    def set_theme(self, theme: Theme) -> None:
        self.objective.set_theme(theme)

    def _with(self, scene: Scene, penalty: Penalty) -> Scene:
        if self.hold_box.isChecked() and not isinstance(scene.alpha, SameLoss):
            return scene.with_model(penalty=penalty)
        return scene.with_model(penalty=penalty, alpha=self._session.same_loss() or AlphaRule.DEFAULT)

    def _follow(self) -> None:
        for subscription in self._subscriptions:
            subscription.follow(self._session.scene)

    def _show_losses(self, two_classes: bool, loss: str) -> None:
        self._loss = loss
        self.controls.offer(self.loss_box, two_classes)
        self._show_intention()

    def _show_intention(self) -> None:
        scene = self._session.intended
        mixed = isinstance(scene.penalty, ElasticNet)
        self.controls.offer(self.p_dial, not mixed)
        self.controls.offer(self.mix_dial, mixed)
        self.controls.show_scene(scene)
