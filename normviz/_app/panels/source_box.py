"""The list of samples, of every kind, with the user's own data if those are on show."""

from normviz._app.session import Session
from normviz._base.text import tr
from normviz._data.samples import SAMPLES, sample_id
from normviz._data.signals import SIGNALS
from normviz._views.kit.controls import Choice


class SourceBox(Choice):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName(tr("Data"))
        self.activated.connect(self._choose)
        session.setup_changed.connect(self._show_intention)
        self._show_intention()

    def _choose(self, index: int) -> None:
        if (source := self.values[index]) in SAMPLES.values():
            self._session.edit(lambda scene: scene.with_data(source))
        elif source in SIGNALS.values():
            self._session.edit(lambda scene: scene.with_signal(source))

    def _show_intention(self) -> None:
        scene = self._session.intended
        # A generator with other settings is still that sample.
        shown = scene.subject.origin if scene.is_signal else SAMPLES.get(sample_id(scene.table.origin) or "")
        sources = list(
            dict.fromkeys([*SAMPLES.values(), *SIGNALS.values(), shown := shown or scene.subject.origin])
        )
        if sources != self.values:
            self.offer((source, source.title) for source in sources)
        self.show_value(shown)
