"""A handout as one web page, which needs nothing else. Its style and script are in `resources/handout`."""

import base64
import hashlib
import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from string import Template
from xml.etree.ElementTree import Element, tostring

from normviz._base.resources import resource
from normviz._base.text import language, number, tr
from normviz._model.exercises import Choose, Exercise, GiveNumber
from normviz._model.glossary import Term
from normviz._model.lessons import part_titles
from normviz._model.task import Task, part_of
from normviz._views.export.handout.frames import Frame, Reel, Stills, reel_of, trimmed
from normviz._views.export.handout.prose import Prose, add, add_changing, write
from normviz._views.export.handout.steps import Chapter, Step, for_look_up, letter, steps_in
from normviz._views.export.handout.stills import Still
from normviz._views.export.words import font_notice

LESSON_BYTES, COURSE_BYTES = 10_000_000, 40_000_000
_LESSON_FRAMES, _COURSE_FRAMES = 21, 13
_SPARE = 0.05  # of the bytes, for the markup round each frame
_PHONE = "(max-width: 600px)"

Put = Callable[[Element, str], None]


def page_of(title: str, chapters: Sequence[Chapter]) -> Task[tuple[bytes, list[str]]]:
    limit, most = (LESSON_BYTES, _LESSON_FRAMES) if len(chapters) == 1 else (COURSE_BYTES, _COURSE_FRAMES)
    drawn = [(step, step.scene) for step in steps_in(chapters) if step.scene is not None]
    reels: dict[Step, Reel] = {}
    room = ((1 - _SPARE) * limit - len(_page(title, chapters, reels))) * 3 / 4  # base 64 takes the rest
    for place, (step, scene) in enumerate(drawn):
        yield place / len(drawn)
        filming = reel_of(step, scene, most, int(room / len(drawn)))
        reels[step] = yield from part_of(filming, place / len(drawn), (place + 1) / len(drawn))
    content = _page(title, chapters, trimmed(reels, room))
    notices = font_notice({each for reel in reels.values() for each in reel.lacking})
    if len(content) > limit:
        message = tr(
            "The page takes {size:.0f} MB, since it has so much text. Split the talk to make it smaller."
        )
        notices.append(message.format(size=len(content) / 1e6))
    return content, notices


def _page(title: str, chapters: Sequence[Chapter], reels: Mapping[Step, Reel]) -> bytes:
    main, prose = Element("main"), Prose()
    header = add(main, "header")
    if len(chapters) == 1 and (part := chapters[0].lesson.part):
        add(header, "p", part_titles()[part], "part")
    add(header, "h1", title)
    if len(chapters) > 1:
        _contents(main, chapters)
    for chapter in chapters:
        article = add(main, "article", id=f"lesson{chapter.number}")
        if chapter.number:
            header = add(article, "header")
            add(add(header, "p", style="part"), "a", "↑ " + tr("Contents"), href="#contents")
            add(header, "h2", f"{chapter.number} · {chapter.lesson.title}")
        for step in chapter.steps:
            _step(article, step, reels.get(step), prose, "h3" if chapter.number else "h2")
    _glossary(main, prose.terms)
    style, script = _resource("page.css") + prose.styles, _resource("page.js")
    page = Template(_resource("page.html")).substitute(
        language={"zh": "zh-Hans"}.get(language(), language()),
        title=html.escape(title),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        main=tostring(main, encoding="unicode", method="html"),
    )
    return page.encode("utf-8", "replace")


def _resource(name: str) -> str:
    return resource("handout", name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _contents(parent: Element, chapters: Iterable[Chapter]) -> None:
    contents = add(parent, "nav", id="contents", aria_label=tr("Contents"))
    for part, members in groupby(chapters, lambda chapter: chapter.lesson.part):
        group = add(contents, "div")
        add(group, "h2", part_titles().get(part or "", ""))
        entries = add(group, "ol")
        for chapter in members:
            entry = add(entries, "li", value=chapter.number)
            add(entry, "a", chapter.lesson.title, href=f"#lesson{chapter.number}")


def _glossary(parent: Element, terms: Mapping[Term, str]) -> None:
    if terms:
        section = add(parent, "section", id="glossary")
        add(section, "h2", tr("Glossary"))
        entries = add(section, "dl")
        for term in for_look_up(terms):
            entry = add(entries, "div", id=terms[term])
            add(entry, "dt", term.names[0])
            add(entry, "dd", term.meaning)


def _step(parent: Element, step: Step, reel: Reel | None, prose: Prose, heading: str) -> None:
    frames = [] if reel is None else sorted(reel.frames, key=lambda frame: frame.alpha)
    own = 0 if reel is None else frames.index(reel.frames[0])
    narrations, linked = [frame.told for frame in frames] or [step.told], set[Term]()

    def put(within: Element, text: str) -> None:
        # A tap on a choice must choose it, so a label links no terms.
        versions = [told.passages[text] for told in narrations]
        prose.put(within, versions, own, None if within.get("class") == "wording" else linked)

    section = add(parent, "section", style="step", id=f"step{step.number}")
    words = add(section, "div", style="words")
    title = add(words, heading)
    add(title, "span", step.number, "number")
    write(title, " " + step.slide.title)
    put(words, step.slide.caption)
    if reel is not None:
        _figure(section, step, reel, frames, own)
    if step.slide.exercise is not None:
        _exercise(section, step, step.slide.exercise, put)


def _address(still: Still) -> str:
    return "data:image/webp;base64," + base64.b64encode(still.content).decode()


def _picture(parent: Element, stills: Stills, description: str = "") -> None:
    wide, narrow = ({"width": str(each.size[0]), "height": str(each.size[1])} for each in stills)
    picture = add(parent, "picture")
    add(picture, "source", media=_PHONE, srcset=_address(stills.narrow), **narrow)
    add(picture, "img", src=_address(stills.wide), alt=description, **wide)


def _figure(parent: Element, step: Step, reel: Reel, frames: Sequence[Frame], own: int) -> None:
    figure = add(parent, "figure")
    layers = add(figure, "div", style="layers")
    _picture(layers, reel.picture, reel.titles)
    if len(frames) > 1:
        patches = add(layers, "template")  # which a browser neither shows nor decodes
        for frame in frames:
            _picture(patches, frame.patches)
        symbol = "λ" if step.slide.scene.figure.notation == "lambda" else "α"
        slider = add(figure, "div", style="slider scripted" + " pinned" * (len(step.views) > 1))
        add_changing(add(slider, "output"), [f"{symbol} = {number(frame.alpha)}" for frame in frames], own)
        travel = {"min": "0", "max": str(len(frames) - 1), "value": str(own)}
        add(slider, "input", type="range", aria_label=symbol, autocomplete="off", **travel)
        add(slider, "button", tr("Reset"), type="button")
    add_changing(add(figure, "figcaption"), [frame.caption for frame in frames], own)


def _exercise(parent: Element, step: Step, exercise: Exercise, put: Put) -> None:
    form = add(parent, "form", style="exercise", autocomplete="off", aria_labelledby=f"question{step.number}")
    is_goal = not isinstance(exercise, Choose | GiveNumber)
    name = tr("Try it in normviz") if is_goal else tr("Exercise {number}").format(number=step.number)
    add(form, "p", name, "kind")
    put(add(form, "div", id=f"question{step.number}"), exercise.question)
    if isinstance(exercise, Choose):
        _choices(form, exercise, put)
    elif isinstance(exercise, GiveNumber) and step.answer:
        _number(form, step, exercise, put)
    else:
        for title, text in ((tr("Hint"), exercise.hint), (tr("Explanation"), exercise.reason)):
            if text:
                put(_folded(form, title), text)


def _folded(parent: Element, title: str, style: str = "") -> Element:
    details = add(parent, "details", style=style)
    add(details, "summary", title)
    return details


def _verdict(parent: Element, name: str, words: str, right: bool) -> Element:
    """The script shows the one of this name."""
    verdict = add(parent, "div", style="right" if right else "wrong", data_verdict=name, hidden="")
    add(verdict, "strong", words)
    return verdict


def _choices(form: Element, exercise: Choose, put: Put) -> None:
    for place, choice in enumerate(exercise.choices):
        label = add(form, "label", style="choice")
        add(label, "input", style="scripted", type="radio", name="answer", value=str(place))
        add(label, "b", letter(place))
        put(add(label, "span", style="wording"), choice.text)
    add(form, "button", tr("Check"), "scripted")
    status, answers = add(form, "div", role="status"), _folded(form, tr("Show the answer"), "unscripted")
    _verdict(status, "none", tr("Choose an answer first."), right=False)
    for place, choice in enumerate(exercise.choices):
        words = "✓ " + tr("Right.") if choice.right else tr("Not quite.")
        put(_verdict(status, str(place), words, choice.right), choice.reason)
        words = tr("{letter} is right.") if choice.right else tr("Not {letter}.")
        add(add(answers, "p"), "strong", words.format(letter=letter(place)))
        put(answers, choice.reason)


def _number(form: Element, step: Step, exercise: GiveNumber, put: Put) -> None:
    assert step.told.answer is not None
    form.set("data-answer", repr(float(step.told.answer)))
    form.set("data-tolerance", repr(exercise.margin(step.told.answer)))
    row = add(form, "div", style="entry scripted")
    add(row, "input", type="text", name="answer", aria_label=tr("Your answer"), placeholder=tr("Your answer"))
    add(row, "button", tr("Check"))
    status = add(form, "div", role="status")
    _verdict(status, "none", tr("Type a number, such as 0.25, 1/4 or 2.5e-1."), right=False)
    put(_verdict(status, "right", "✓ " + tr("Right."), right=True), exercise.reason)
    put(_verdict(status, "wrong", tr("Not quite."), right=False), exercise.hint)
    if exercise.hint:
        put(_folded(form, tr("Hint"), "unscripted"), exercise.hint)
    answer = _folded(form, tr("Show the answer"))
    add(add(answer, "p"), "strong", step.answer)
    put(answer, exercise.reason)
