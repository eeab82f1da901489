"""The web page, in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image

from normviz._cli.main import main
from tests.handouts.browser import CHROMIUM, LAPTOP, PHONE, Browser
from tests.handouts.talks import COLUMN, MARKUP, saved, talk_in

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")
either_width = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
SLIDER = "#step1 [type=range]"


@pytest.fixture(scope="module")
def page(tmp_path_factory, qapp):
    folder = tmp_path_factory.mktemp("page")
    file = folder / "talk.html"
    talk = saved(talk_in(folder), folder / "talk.normviz")
    assert main(["export", str(talk), "--talk", "--language", "en", "-o", str(file)]) == 0
    return file


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    yield (browser := Browser(tmp_path_factory.mktemp("profile")))
    browser.close()


@pytest.fixture
def browser(chromium, page):
    yield chromium
    assert chromium.complaints == [] and chromium.fetched == [page.as_uri()]


@either_width
def test_it_fits_the_screen_with_figures_near_their_own_size(browser, page, size):
    browser.open(page, size)
    assert browser.value("document.documentElement.scrollWidth") <= size[0]
    shown = browser.value("[...document.images].map(image => 2 * image.width / image.naturalWidth)")
    assert len(shown) == 4 and all(0.95 < scale < 1.1 for scale in shown)
    assert browser.of("#step1 img", "alt") == "Coefficients"


@either_width
def test_the_slider_moves_the_figure_and_the_live_numbers_but_not_the_axes(browser, page, size):
    def pixels():
        return np.asarray(Image.open(io.BytesIO(browser.picture("#step1 img"))).convert("L"), int)

    browser.open(page, size)
    first = pixels()
    assert browser.text("#step1 output") == "α = 0.25"
    assert "a was 2.75, and is now 2.75." in browser.text("#step1")
    browser.press(SLIDER, "End")
    browser.press(SLIDER, "ArrowLeft")
    alpha = float(browser.of(SLIDER, "ariaValueText").removeprefix("α = "))
    assert 1 < alpha < 3 and f"a was 2.75, and is now {3 - alpha:.3g}." in browser.text("#step1")
    assert "1 of 2" in browser.text("#step1 figcaption")
    changed = np.abs(pixels() - first) > 60
    axis = np.flatnonzero((first < 200).mean(axis=1) > 0.6)[-1]  # the lowest line across the figure
    ticks = slice(axis + 2, axis + 36)  # their labels, above the key
    assert changed.mean() > 0.002 and (first[ticks] < 150).any() and not changed[ticks].any()
    browser.click("#step1 .slider button")
    assert np.array_equal(pixels(), first)


def test_there_is_no_slider_where_alpha_is_not_offered_or_changes_nothing(browser, page):
    browser.open(page)
    assert browser.value("document.querySelectorAll('[type=range]').length") == 1


@either_width
def test_exercises_answer(browser, page, size):
    browser.open(page, size)
    assert not any(
        each in browser.text("main") for each in ("only shrinks", "Subtract", "Three less", "Past 1")
    )
    browser.click("#step1 form button")
    assert browser.text("#step1 [role=status]") == "Choose an answer first."
    for place, said in ((1, ["Not quite.", "It only shrinks."]), (2, ["✓ Right.", MARKUP])):
        browser.click(f"#step1 label:nth-of-type({place}) .wording")
        browser.click("#step1 form button")
        assert browser.text("#step1 [role=status]").split("\n\n") == said
    verdicts = {
        "Three less α.": ["2.8", "2,7", "11/4", "２．７５", "27.5×10⁻¹"],
        "Subtract.": ["2.81", "−2.75"],
    }
    for said, answers in (verdicts | {"Type a number": [" ", "three", "0x3", "1/0"]}).items():
        for answer in answers:
            browser.enter("#step2 input", answer)
            assert said in browser.text("#step2 [role=status]"), answer
    assert "Try it in normviz" in browser.text("#step3") and "Keep one." in browser.text("#step3")


@either_width
def test_a_term_explains_itself_within_the_screen(browser, page, size):
    browser.open(page, size)
    browser.click("#step1 .term") if size == PHONE else browser.point_at("#step1 .term")
    box = browser.box("#tip")
    assert browser.text("#tip").startswith("lasso\n") and 0 <= box["left"] < box["right"] <= size[0]
    browser.press(SLIDER, "Escape")
    assert browser.box("#tip") is None


def test_a_formula_stands_on_the_baseline(browser, page):
    browser.open(page)
    origin, baseline = browser.value(
        """{const formula = document.querySelector('#step1 .formula');
        const empty = document.createElement('canvas');
        empty.width = empty.height = 0;
        formula.after(empty);
        [formula.getScreenCTM().f, empty.getBoundingClientRect().bottom]}"""
    )
    assert origin == pytest.approx(baseline, abs=0.6)


def test_a_user_s_text_stays_text(browser, page):
    browser.open(page)
    assert browser.value("document.title") == browser.text("h1") == "Zeros " + MARKUP
    assert browser.text("#step2").count(MARKUP) == 2
    assert browser.value("[document.getElementById('stray'), document.scripts.length]") == [None, 1]
    assert COLUMN in browser.text("#step2 figcaption")


def test_it_can_be_read_without_scripts(browser, page):
    browser.open(page, PHONE, scripts=False)
    assert browser.box(SLIDER) is None and browser.box("#step1 img")["height"] > 200
    assert "only shrinks" not in browser.text("main")
    browser.click("#step1 summary")
    browser.click("#step2 details:last-child summary")
    assert "B is right." in browser.text("#step1") and "2.75 ± 0.05" in browser.text("#step2")
    assert browser.text(browser.of("#step1 .term", "hash")).startswith("lasso\n")
