"""What the user has made so far. It outlives the window, which a change of language or text size rebuilds."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from normviz._model.history import History
from normviz._model.scene import Scene
from normviz._model.slides import Slide


@dataclass
class Work:
    file: Path | None = None
    talk: tuple[Slide, ...] = ()
    history: History = field(default_factory=History)
    # The scene and the talk as they were last opened or saved. Until a scene has settled, None.
    kept_scene: Scene | None = None
    kept_talk: tuple[Slide, ...] = ()
    # The lesson that is being followed (or "" for the talk), and the step.
    place: tuple[str, int] | None = None

    def is_unsaved(self, scene: Scene | None) -> bool:
        if self.talk != self.kept_talk:
            return True
        if scene is None or self.kept_scene is None:
            return False
        if self.file is None:  # merely looking around is not work
            scene = replace(scene, alpha=self.kept_scene.alpha, picked=self.kept_scene.picked)
        return scene != self.kept_scene
