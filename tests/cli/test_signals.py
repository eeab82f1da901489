"""Pictures and signals on the command line, and in scene files."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from normviz._data import signals
from normviz._data.signals import PictureFile

RAMP = np.tile(np.linspace(0, 255, 40).round().astype(np.uint8), (30, 1))
QUICK = "--penalty", "smooth", "--alpha", 0.1


def test_a_photograph_is_turned_upright_made_grey_and_scaled_down(run):
    colours = np.zeros((400, 600, 3), np.uint8)
    colours[:, :300] = 255
    exif = Image.Exif()
    exif[0x0112] = 6  # its left edge is the top
    Image.fromarray(colours).save("p.JPG", exif=exif)
    run.ok("export", "p.JPG", *QUICK, "-o", "p.csv")
    assert "made grey" in run.err and "171 × 256" in run.err
    truth = pd.read_csv("p.csv").pivot(index="row", columns="column", values="truth").to_numpy()
    assert truth.shape == (256, 171) and truth[:120].min() > 0.98 and truth[136:].max() < 0.02


@pytest.mark.parametrize("mode", ["L", "P", "RGBA", "LA", "I;16"])
def test_every_kind_of_png_has_the_same_greys(tmp_path, mode):
    image = Image.fromarray(RAMP * np.uint16(257)) if mode == "I;16" else Image.fromarray(RAMP).convert(mode)
    image.save(tmp_path / "p.png")
    assert np.allclose(PictureFile(tmp_path / "p.png").read().values, RAMP / 255)


def test_bad_pictures_are_refused_by_their_cause(run, monkeypatch):
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (90, 90), np.uint8)).save("good.png")
    Path("cut.png").write_bytes(Path("good.png").read_bytes()[:3000])
    Path("text.jpg").write_text("a,b\n1,2\n")
    Image.new("L", (3, 500)).save("thin.png")
    Image.new("L", (12, 12)).save("tiny.png")
    causes = {"cut": "damaged", "thin": "too small", "tiny": "larger than the data", "absent": "No such file"}
    for name, cause in causes.items():
        assert cause in run.refuses("export", f"{name}.png", "-o", "out.csv")
    assert "not a PNG or JPEG" in run.refuses("export", "text.jpg", "-o", "out.csv")
    assert "good.png" in run.refuses("export", "good.png", *QUICK, "-o", "good.png")  # its own input
    monkeypatch.setattr(signals, "MOST_PIXELS", 8000)
    assert "too large" in run.refuses("export", "good.png", "-o", "out.csv")


def test_a_column_is_a_signal_whose_gaps_are_filled(run):
    Path("t.csv").write_text(
        "day,level\n" + "".join(f"{at},{'' if at == 7 else 3 * at}\n" for at in range(20))
    )
    run.ok("export", "t.csv", "--signal", "level", "--penalty", "smooth", "--alpha", 1e-4, "-o", "out.csv")
    out = pd.read_csv("out.csv")
    assert list(out) == ["sample", "data", "restoration"] and out["data"].isna().sum() == 1
    assert np.allclose(out["restoration"], 3 * np.arange(20), atol=0.01)
    assert "not used" not in run.err
    run.ok("export", "t.csv", "--signal", "level", "--noise", 0.1, "-o", "noisy.csv")
    assert "--noise and --lost were not used" in run.err
    assert pd.read_csv("noisy.csv")["data"].equals(out["data"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("export sample:steps --loss huber", "--loss applies to a table"),
        ("export sample:steps --gamma 3", "--gamma applies to a table"),
        ("export sample:steps --penalty mcp", "ridge, smooth, lasso, tv"),
        ("export sample:steps --alpha 1se", "not 1se"),
        ("export sample:steps --noise 2", "“noise” must be a number from 0 to 0.5"),
        ("export sample:steps --degraded --noise 0.1", "nothing is added"),
        ("export sample:steps --lost 0.5 --penalty early-stopping --alpha 1e-6", "at most 20,000 steps"),
        ("export sample:steps --alpha 1 --view path", "needs a table"),
        ("export sample:diabetes --view restore", "needs a signal"),
        ("export sample:diabetes --noise 0.1", "--noise applies to a signal"),
        ("export sample:diabetes --penalty tv", "no penalty called 'tv'"),
        ("export sample:penguins --signal island", "numbers alone"),
        ("fit sample:camera", "needs a table"),
    ],
)
def test_refusals(run, words, cause):
    assert cause in run.refuses(*words.split(), *["-o", "out.png"] * words.startswith("export"))


def test_a_scene_file_holds_the_users_picture(run):
    Image.fromarray(RAMP).save("mine.png")
    flags = *QUICK, "--compare", "truncation", "--blur", "box", "--lost", 0.1, "--noise-seed", 4
    run.ok("export", "mine.png", *flags, "-o", "first.csv")
    run.ok("export", Path("mine.png").absolute(), *flags, "-o", "s.normviz")
    Path("mine.png").unlink()
    run.ok("export", "s.normviz", "-o", "second.csv")
    assert Path("first.csv").read_bytes() == Path("second.csv").read_bytes()
    assert Path.cwd().name not in zipfile.ZipFile("s.normviz").read("scene.json").decode()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda scene: scene["signals"][0].update(shape=[300]), "damaged"),
        (lambda scene: scene["signals"][0].update(levels=[1, 1]), "too large or too small"),
        (lambda scene: scene["shown"]["subject"].update(erased="AAAA"), "erased"),
        (lambda scene: scene["shown"]["subject"]["degradation"].update(width=1e9), "width"),
        (lambda scene: scene["shown"]["models"][0]["penalty"].update(id="scad"), "scad"),
    ],
)
def test_a_damaged_scene_is_refused(run, damage, cause):
    run.ok("export", "sample:steps", *QUICK, "-o", "s.normviz")
    with zipfile.ZipFile("s.normviz") as good, zipfile.ZipFile("bad.normviz", "w") as bad:
        damage(contents := json.loads(good.read("scene.json")))
        bad.writestr("scene.json", json.dumps(contents))
        bad.writestr("signals/0.f8", good.read("signals/0.f8"))
    assert cause in run.refuses("export", "bad.normviz", "-o", "out.csv")


def test_vector_files_keep_the_picture_lossless_and_the_words_as_words(run):
    for ending in ("svg", "pdf"):
        run.ok("export", "sample:phantom", *QUICK, "-o", f"f.{ending}")
    svg, pdf = Path("f.svg").read_text(encoding="utf-8"), Path("f.pdf").read_bytes()
    assert svg.count("<image") == 6 and ">Truth<" in svg
    assert b"/Subtype /Image" in pdf and b"DCTDecode" not in pdf and b"/Font" in pdf


def test_a_film_of_alpha(run):
    run.ok("export", "sample:steps", *QUICK, "--frames", 3, "-o", "f.gif")
    assert Image.open("f.gif").n_frames == 3
