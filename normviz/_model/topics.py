"""The workspaces, from `resources/topics.toml`: each is a question, with the scene that answers it best."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache

from normviz._base.resources import resource
from normviz._base.text import language, tr
from normviz._model.lesson_scenes import frozen, scene_of
from normviz._model.lessons import Lesson, in_language, lesson
from normviz._model.scene import Scene
from normviz._model.slides import Arrangement, Slide, views_in

EXAMPLE = "example-"  # before a topic's id, in that of the lesson that plays its example


@dataclass(frozen=True)
class Topic:
    id: str
    name: str
    under: str | None  # the topic under whose button it stands, if it has none of its own
    lesson: str  # that teaches it
    example: Slide  # whose title is the question


def topics() -> dict[str, Topic]:
    return _read(language())


def topic_showing(views: Arrangement) -> Topic:
    """The one whose views are most like these."""
    shown = set(views_in(views))

    def likeness(topic: Topic) -> float:
        own = set(views_in(topic.example.views))
        return len(own & shown) / len(own | shown)

    return max(topics().values(), key=likeness)


def topic_played(id: str) -> Topic | None:
    return topics()[id.removeprefix(EXAMPLE)] if id.startswith(EXAMPLE) else None


def lesson_or_example(id: str) -> Lesson:
    if (topic := topic_played(id)) is None:
        return lesson(id)
    return Lesson(id, tr("Example: {topic}").format(topic=topic.name), (topic.example,))


def example_after(scene: Scene, last: Scene, example: Scene) -> Scene:
    """The example, with those options of the views that the user has set since the last one."""
    taken = {each[:2] for each in example.options}
    own = {each for each in scene.options - last.options if each[:2] not in taken}
    return replace(example, options=example.options | own)


@cache
def _read(code: str) -> dict[str, Topic]:
    written = in_language(tomllib.loads(resource("topics.toml").read_text(encoding="utf-8")), code)
    return {
        id: Topic(
            id,
            each["name"],
            each.get("under"),
            each["lesson"],
            Slide(
                scene_of(each),
                frozen(each["views"]),
                each["text"],
                each["question"],
                controls=(*each.get("controls", ("alpha", "penalty", "parameters")),),
            ),
        )
        for id, each in written.items()
    }
