"""The data panel of a signal or a picture: where it comes from, and what is done to it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from normviz._app.panels.source_box import SourceBox
from normviz._app.session import Session
from normviz._base.text import tr
from normviz._data import signals
from normviz._data.degradation import LEAST_WIDTH, MOST_MISSING, MOST_NOISE, MOST_WIDTH, blur_names
from normviz._model.scene import AlphaRule
from normviz._views.kit.controls import Binding, Controls, Dial, configured, dial_between, plain_label

_MOST_SEEDS = 999_999


def _setting(name: str) -> Binding:
    return Binding(
        lambda scene: getattr(scene.signal.degradation, name),
        lambda scene, value: scene.with_degradation(**{name: value}),
    )


class SignalPanel(QScrollArea):
    open_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session = session
        self.source_box = SourceBox(session)
        self.open_button = configured(
            QPushButton(tr("Open…")), toolTip=tr("Open a PNG or JPEG picture, or drop one on the window")
        )
        self.open_button.clicked.connect(self.open_requested)
        self.credit, self.notices = plain_label(wrap=True), plain_label(wrap=True)
        for label in (self.credit, self.notices):
            label.setObjectName("note")
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        self.form = form = Controls(form=True)
        form.edited.connect(session.edit)
        self.already_box = form.toggle(tr("Already degraded"), _setting("already"))
        self.already_box.setToolTip(
            tr("Add nothing, and undo the blur that is named. Then there is no truth.")
        )
        blur = _setting("blur")
        self.blur_box = form.choice(
            tr("Blur"),
            blur_names().items(),
            Binding(
                blur.read,
                lambda scene, kind: blur.write(scene, kind).with_every_model(alpha=AlphaRule.DEFAULT),
            ),
        )
        self.width_dial = form.dial(
            tr("Width"), dial_between(LEAST_WIDTH, MOST_WIDTH, log=True), _setting("width")
        )
        # By its cube root, since a thousandth matters as much as a tenth.
        noise = Dial(
            lambda value: (value / MOST_NOISE) ** (1 / 3), lambda share: float(f"{MOST_NOISE * share**3:.2g}")
        )
        self.noise_dial = form.dial(tr("Noise"), noise, _setting("noise"))
        self.missing_dial = form.dial(tr("Missing"), dial_between(0, MOST_MISSING), _setting("missing"))
        self.seed_box = form.count(tr("Seed"), 0, _MOST_SEEDS, _setting("seed"))
        self.unerase_button = form.button(
            tr("Bring back what was erased"), lambda scene: scene.with_subject(erased=b"")
        )

        content = QWidget()
        self.setWidget(content)
        column = QVBoxLayout(content)
        column.setContentsMargins(8, 6, 8, 4)
        column.setSpacing(4)
        for widget in (self.source_box, self.open_button, self.credit, form, self.notices):
            column.addWidget(widget)
        column.addStretch()
        session.setup_changed.connect(self._show_intention)
        self._show_intention()

    def _show_intention(self) -> None:
        if not (scene := self._session.intended).is_signal:
            return
        subject = scene.signal
        read = subject.source if isinstance(subject.source, signals.Signal) else None
        has_gaps = read is not None and read.has_gaps
        adds = not (subject.degradation.already or has_gaps)
        self.form.show_scene(scene)
        for control, applies in (
            (self.already_box, not has_gaps),
            (self.width_dial, subject.degradation.blur != "none"),
            (self.noise_dial, adds),
            (self.missing_dial, adds),
            (self.seed_box, adds),
            (self.unerase_button, bool(subject.erased)),
        ):
            self.form.offer(control, applies)
        if read is not None:
            notices = "\n".join(f"• {notice}" for notice in read.notices)
            for label, text in ((self.credit, read.credit), (self.notices, notices)):
                label.setText(text)
                label.setVisible(bool(text))
