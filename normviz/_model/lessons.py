"""The course, from `resources/lessons`. docs/architecture.md describes the files."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from normviz._base.errors import NormvizError
from normviz._base.resources import resource
from normviz._base.text import LANGUAGES, language, tr
from normviz._model.exercises import Exercise
from normviz._model.lesson_scenes import frozen, scene_of
from normviz._model.slides import Slide

_OF_ONE_STEP = "title", "text", "exercise", "controls"


@dataclass(frozen=True)
class Lesson:
    """In one language. A talk is played and handed out as a lesson of no part."""

    id: str
    title: str
    slides: tuple[Slide, ...]
    part: str | None = None  # a key of `part_titles`


def part_titles() -> dict[str, str]:
    return {
        "why": tr("Why regularise"),
        "sparsity": tr("Norms and sparsity"),
        "ridge": tr("Ridge in depth"),
        "choosing": tr("Choosing a model"),
        "inverse": tr("Inverse problems"),
        "deep": tr("Deep learning"),
    }


@cache
def lesson_files() -> dict[str, Path]:
    """By id, in the course's order."""
    return {file.stem.partition("-")[2]: file for file in sorted(resource("lessons").glob("*.toml"))}


def lesson(id: str) -> Lesson:
    if id not in lesson_files():
        message = tr("There is no lesson “{name}”. The lessons are: {known}.")
        raise NormvizError(message.format(name=id, known=", ".join(lesson_files())))
    return _read(id, language())


def lessons() -> dict[str, Lesson]:
    return {id: lesson(id) for id in lesson_files()}


def find_lessons(id: str) -> list[Lesson]:
    return list(lessons().values()) if id == "all" else [lesson(id)]


@cache
def _read(id: str, code: str) -> Lesson:
    written = in_language(tomllib.loads(lesson_files()[id].read_text(encoding="utf-8")), code)
    settings: dict[str, Any] = {}
    slides = []
    for step in written["steps"]:
        title, text, exercise, controls = (step.pop(name, None) for name in _OF_ONE_STEP)
        # A step changes the scene before it, unless it names new data.
        settings = ({} if "sample" in step else settings) | step
        slides.append(
            Slide(
                scene_of(settings),
                frozen(settings["views"]),
                text,
                title,
                exercise and msgspec.convert(exercise, Exercise),
                ("alpha",) if controls is None else tuple(controls),
            )
        )
    return Lesson(id, written["title"], tuple(slides), written["part"])


def in_language(written: Any, code: str) -> Any:
    """TOML, with each table such as `{en = …, zh = …}` replaced by its entry for that language."""
    if isinstance(written, list):
        return [in_language(each, code) for each in written]
    if not isinstance(written, dict):
        return written
    if written.keys() != LANGUAGES.keys():
        return {name: in_language(value, code) for name, value in written.items()}
    return _unwrapped(written[code], code) if isinstance(written[code], str) else written[code]


def _unwrapped(text: str, code: str) -> str:
    """A paragraph runs on until an empty line or a bullet. Chinese has no spaces between words."""
    paragraphs = re.split(r"\n\n|\n(?=- )", text.strip())
    return "\n".join(re.sub(r" *\n *", "" if code == "zh" else " ", each) for each in paragraphs)
