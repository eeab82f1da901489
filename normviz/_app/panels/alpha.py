"""The α slider, its box and its play button."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from normviz._app.panels.scale import Scale
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.text import number, tr
from normviz._engine.inverse.restoration import Restored
from normviz._engine.solution import Optimality, Solution
from normviz._model.alpha_text import parse_alpha
from normviz._model.model_names import model_names
from normviz._model.request import request
from normviz._views.kit.axis import decade_ticks
from normviz._views.kit.controls import Slider, configured, plain_label

STEPS = 10_000
PLAY_KEY = "Ctrl+P"
_SWEEP_MS = 9000


@dataclass(frozen=True, eq=False)
class _Status:
    low: float  # log₁₀ α
    high: float
    optimality: Optimality | None  # of the least certain model; None where there is nothing to claim


def _status(alpha_range: tuple[float, float], *fits: Solution | Restored) -> _Status:
    low, high = alpha_range
    weakest = max((fit.optimality for fit in fits), key=("global", None, "local", "unconverged").index)
    return _Status(math.log10(low), math.log10(high), weakest)


class AlphaPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._status: _Status | None = None
        self._subscription = Subscription(
            session.worker,
            lambda queries: request(
                _status, queries.alpha_range, *(q.outcome for q in queries.of_every_model)
            ),
        )
        self._subscription.delivered.connect(self._show_status)
        session.changed.connect(lambda: self._subscription.follow(session.scene))
        session.intention_changed.connect(self._show_alpha)

        self.slider = configured(Slider(), objectName="alpha_slider", accessibleName="α")
        self.slider.setRange(0, STEPS)
        self.slider.setSingleStep(STEPS // 200)
        self.slider.setPageStep(STEPS // 10)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(self._let_go)
        self._moved = False  # in this drag or sweep, which is one step of undo
        self.scale = Scale(self.slider)
        self.box = configured(QLineEdit(), objectName="alpha_box", accessibleName=tr("Exact value of α"))
        self.box.setToolTip(tr("Type any α, such as 0, 0.25, 1e-3 or e^-18"))
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("0.0000×10⁻⁰⁰") + 8)
        self.box.editingFinished.connect(self._take_typed)
        key = QKeySequence(PLAY_KEY).toString(QKeySequence.SequenceFormat.NativeText)
        self.play_button = configured(QPushButton(tr("▶ Play")), checkable=True)
        self.play_button.setToolTip(tr("Sweep α back and forth ({key})").format(key=key))
        session.jumping.connect(lambda: self.play_button.setChecked(False))
        self.play_button.setFixedWidth(self.play_button.sizeHint().width() + 8)
        self.play_button.toggled.connect(self._play)
        self.slider.actionTriggered.connect(lambda: self.play_button.setChecked(False))
        self.controls_button = configured(QPushButton(tr("Controls")), checkable=True, visible=False)
        self.verdict = plain_label()
        self.verdict.setObjectName("optimality")
        self.verdict.setFixedWidth(self.fontMetrics().horizontalAdvance(tr("⚠ best found, not proven")) + 12)

        steady = self.verdict.sizePolicy()
        steady.setRetainSizeWhenHidden(True)
        self.verdict.setSizePolicy(steady)

        self._ticker = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._ticker.timeout.connect(self._tick)
        self._clock = QElapsedTimer()
        self._phase = 0.0

        grid = QGridLayout(self)
        grid.setContentsMargins(8, 4, 4, 3)
        grid.setVerticalSpacing(0)
        self.name = configured(plain_label("α ="), objectName="alpha_name")
        self.name.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for column, widget in (
            (0, self.play_button),
            (1, self.name),
            (2, self.box),
            (4, self.verdict),
            (5, self.controls_button),
        ):
            grid.addWidget(widget, 0, column, 2, 1)
        grid.addWidget(self.slider, 0, 3)
        grid.addWidget(self.scale, 1, 3)
        grid.setColumnStretch(3, 1)
        self.setFixedHeight(self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_scale()

    def _slide(self, step: int) -> None:
        if self._status is not None:
            alpha = 10 ** (self._status.low + step / STEPS * (self._status.high - self._status.low))
            joining, self._moved = self._moved, self.slider.isSliderDown() or self._ticker.isActive()
            self._session.edit(lambda scene: scene.with_model(alpha=alpha), joining=joining)

    def _let_go(self) -> None:
        self._moved = False

    def _take_typed(self) -> None:
        if self.box.isModified():  # else the box holds a rounded α, which must not replace the exact one
            text = self.box.text()
            self.box.setModified(False)
            self.play_button.setChecked(False)
            self._session.edit(lambda scene: scene.with_model(alpha=parse_alpha(text)), check=True)

    def _play(self, playing: bool) -> None:
        self.play_button.setText(tr("■ Stop") if playing else tr("▶ Play"))
        self._let_go()
        if playing:
            self._phase = self.slider.value() / STEPS
            self._clock.start()
            self._ticker.start()
        else:
            self._ticker.stop()

    def _tick(self) -> None:
        phase = (self._phase + self._clock.elapsed() / _SWEEP_MS) % 2
        # A sweep waits while new data or a new penalty is resolved, or it would override the choice of α.
        if self._session.intended is self._session.scene:
            self.slider.setValue(round(STEPS * (1 - abs(1 - phase))))

    def _show_status(self, status: _Status) -> None:
        before, self._status = self._status, status
        if before is None or (before.low, before.high) != (status.low, status.high):
            self._show_scale()
            self._show_alpha()
        text, tip = {
            None: ("", ""),
            "global": (
                tr("✓ solved exactly"),
                tr("A certificate or a complete search shows that this is the global optimum for this α."),
            ),
            "local": (
                tr("⚠ best found, not proven"),
                tr("The problem is not convex. This is the best fit found, and a better one may exist."),
            ),
            "unconverged": (
                tr("⚠ not converged"),
                tr("The solver could not certify this fit. Do not rely on it."),
            ),
        }[status.optimality]
        if text != self.verdict.text():
            self.verdict.setText(text)
            self.verdict.setToolTip(tip)
            self.verdict.setEnabled(status.optimality != "global")  # greyed when there is nothing to heed

    def _show_scale(self) -> None:
        if (status := self._status) is not None:
            ticks = decade_ticks(status.low, status.high, self.slider.width() / 70)
            self.scale.set_ticks(
                [((at - status.low) / (status.high - status.low), text) for at, text in ticks]
            )

    def _show_name(self) -> None:
        """Whose α this is. The label is as wide as any of them needs, so that the slider stays put."""
        scene, metrics = self._session.intended, self.name.fontMetrics()
        most = 16 * metrics.averageCharWidth()
        names = [
            metrics.elidedText(each, Qt.TextElideMode.ElideRight, most) for each in model_names(scene.models)
        ]
        texts = [f"{name}:  α =" for name in names] if len(names) > 1 else ["α ="]
        self.name.setText(texts[scene.current])
        self.name.setMinimumWidth(max(map(metrics.horizontalAdvance, texts)) + 2)

    def _show_alpha(self) -> None:
        self._show_name()
        alpha, status = self._session.intended.alpha, self._status
        if not isinstance(alpha, float):
            return
        if not (self.box.isModified() and self.box.hasFocus()):
            self.box.setText(number(alpha, 4).replace(",", ""))
        if status is not None:
            share = (math.log10(alpha) - status.low) / (status.high - status.low) if alpha else 0
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(STEPS * min(max(share, 0), 1)))
