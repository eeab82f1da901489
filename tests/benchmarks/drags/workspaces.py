"""α, in every workspace."""

from normviz._data.generators import Sparse
from normviz._engine.penalties import Ridge
from normviz._model.scene import Scene
from normviz._model.subject import SignalSubject
from normviz._model.topics import topics
from normviz._views.catalogue import subjects_of
from tests.benchmarks.frames import ALPHA, Drag
from tests.views.showing import sample

SCENES = {
    "diabetes": sample("diabetes"),
    "khan": sample("khan"),
    "100,000 rows": Scene.of(Sparse(rows=100_000, columns=20)),
    "two linked models of diabetes": sample("diabetes").with_added_model(Ridge()),
    "two linked models of khan": sample("khan").with_added_model(Ridge()),
}
DRAGS = [
    Drag(f"α: {topic.name}, {name}", scene, topic.example.views, ALPHA)
    for topic in topics().values()
    for name, scene in SCENES.items()
    if not topic.under and topic.id != "norms" and SignalSubject not in subjects_of(topic.example.views)
]
