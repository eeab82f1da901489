import errno
import json
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from normviz import NormvizError
from normviz._model.allowed import allowed_for
from normviz._model.lessons import lessons
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, Slide
from normviz._model.view_options import VIEW_OPTIONS
from normviz._views.catalogue import VIEWS
from tests.views.showing import three_models

FIXTURES = Path(__file__).parents[1] / "fixtures"


VERSION_1 = FIXTURES / "scenes" / "version-1.normviz"


def rewritten(change, file=VERSION_1):
    with (
        zipfile.ZipFile(file) as old,
        zipfile.ZipFile("s.normviz", "w") as new,
    ):
        members = {name: old.read(name) for name in old.namelist()}
        contents = json.loads(members["scene.json"])
        change(contents, members)
        for name, content in (members | {"scene.json": json.dumps(contents)}).items():
            new.writestr(name, content)
    return "s.normviz"


def test_a_scene_gives_the_same_numbers_with_its_source_gone(run):
    shutil.copy(FIXTURES / "tables" / "gbk.csv", "t.csv")
    options = "--penalty", "lp", "--p", "1.5", "--alpha", "0.3", "--test-share", "0.2", "--no-standardize"
    before = run.json("fit", "t.csv", *options)
    run.ok("export", "t.csv", *options, "--view", "eigen", "-o", "s.normviz")
    Path("t.csv").unlink()
    # A scene's table cannot be read again, so its notice offers no other encoding.
    before["notices"][0] = before["notices"][0].removesuffix(" [Read as cp1252: --encoding cp1252]")
    assert run.json("fit", "s.normviz") == before
    assert read_document(Path("s.normviz")).shown.views == (("eigen",),)
    changed = run.json("fit", "s.normviz", "--penalty", "ridge")
    assert (changed["penalty"], changed["alpha"], changed["rows_used"]) == ("ridge", 0.3, before["rows_used"])


def test_random_draws_are_stored_and_not_made_again(run, monkeypatch):
    run.ok("export", "sample:sparse", "--test-share", "0.2", "-o", "s.normviz")
    before, make = run.json("fit", "s.normviz", "--alpha", "min"), np.random.RandomState
    monkeypatch.setattr(np.random, "RandomState", lambda seed: make(12345))
    assert run.json("fit", "s.normviz", "--alpha", "min") == before


def test_version_1_opens_whole(run):
    """Never remake this fixture: it stands for the files that users hold."""
    file = FIXTURES / "scenes" / "version-1.normviz"
    document, expected = (
        read_document(file),
        json.loads(file.with_suffix(".json").read_text(encoding="utf-8")),
    )
    assert run.json("fit", file)["coefficients"] == pytest.approx(expected)
    assert (document.shown.views, document.shown.scene.subject.picked) == (
        (("contour",), ("path", "validation")),
        "area",
    )
    assert ("contour", "layers", ("gradients",)) in document.shown.scene.options
    assert [
        (slide.caption, slide.scene.penalty.id, slide.scene.subject.source.rows) for slide in document.talk
    ] == [
        ("第一 <b>", "l0", 100),
        ("", "ridge", 11),
    ]


@pytest.mark.parametrize("saved_again", [False, True])
def test_each_slide_of_version_1_gives_the_numbers_that_its_release_gave(run, saved_again):
    if saved_again:
        run.ok("export", VERSION_1, "-o", "s.normviz")
        assert json.loads(zipfile.Path("s.normviz", "scene.json").read_bytes())["version"] == 2
    document = read_document(Path("s.normviz") if saved_again else VERSION_1)
    released = json.loads((FIXTURES / "scenes" / "version-1-slides.json").read_bytes())
    for slide, expected in zip((document.shown, *document.talk), released, strict=True):
        evaluate, queries = Evaluator(), Queries(slide.scene)
        held = json.loads(json.dumps([slide.views, sorted(slide.scene.options), slide.scene.alpha]))
        # One layer has a new name, and the second penalty was of a view that is not on show.
        options = [
            ["contour", "layers", ["gradients"]] for _, name, _ in expected["options"] if name == "layers"
        ]
        assert held == [expected["views"], options, expected["alpha"]] and len(slide.scene.models) == 1
        assert evaluate(queries.data).table_rows_test.tolist() == expected["test_rows"]
        assert evaluate(queries.fit).weights == pytest.approx(expected["weights"])
        curve = evaluate(queries.validation)
        assert (curve.alpha_min, curve.mean.min()) == pytest.approx(
            (expected["alpha_min"], expected["least_error"])
        )


@pytest.mark.parametrize(
    ("views", "options", "model", "names"),
    [
        (["contour"], {"contour": {"layers": ["compare", "forces"]}}, {}, ["Ridge (L2)"]),
        (["contour"], {"contour": {"layers": ["compare"], "compare_p": 0.5}}, {}, ["L0.5"]),
        (
            ["contour"],
            {"contour": {"layers": ["compare"], "compare_p": {"number": "inf"}}},
            {},
            ["Maximum (L∞)"],
        ),
        (["contour"], {"contour": {"layers": ["compare"], "compare_p": 1.0}}, {}, []),
        (["contour"], {"contour": {"compare_p": 4.0}}, {}, []),
        (["path"], {"contour": {"layers": ["compare"]}}, {}, []),
        (["prior"], {}, {}, ["Ridge (L2)"]),
        (["prior"], {}, {"penalty": "lp", "parameters": {"p": 2.0}}, ["Lasso (L1)"]),
        (["prior", "shrinkage"], {"prior": {"compare": False}, "shrinkage": {"compare": False}}, {}, []),
        (["shrinkage", "prior"], {}, {}, ["Ridge (L2)", "Best subset (L0)"]),
        (["shrinkage"], {}, {"penalty": "elastic-net"}, ["Ridge (L2)", "Lasso (L1)"]),
    ],
)
def test_a_comparison_that_version_1_showed_becomes_further_models(run, views, options, model, names):
    def change(contents, _):
        contents["shown"] |= {"views": [views], "options": options, "penalty": "lasso", "parameters": {}}
        contents["shown"] |= {"alpha": 2e4} | model
        contents["talk"] = [contents["shown"]]

    document = read_document(Path(rewritten(change)))
    for slide in (document.shown, *document.talk):
        evaluate = Evaluator()
        scene = evaluate(resolve(slide.scene))
        assert [model.penalty.name for model in scene.models[1:]] == names and scene.alpha == 2e4
        assert "compare" not in str(scene.options)
        if names and names[0] != "L0.5":  # whose loss jumps
            first, second = (evaluate(each.fit).loss for each in Queries(scene).of_every_model[:2])
            assert first == pytest.approx(second, rel=1e-2)


def test_opening_version_1_starts_no_search_among_many_columns(run):
    def change(contents, _):
        contents["shown"] |= {"views": [["shrinkage"]], "penalty": "lasso", "parameters": {}}
        contents["shown"]["selection"]["degree"] = 3

    assert [model.penalty.id for model in read_document(Path(rewritten(change))).shown.scene.models] == [
        "lasso",
        "ridge",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda contents, _: contents.update(version=3), "newer normviz"),
        (lambda contents, _: contents["shown"].update(alpha="x"), "damaged"),
        (lambda contents, _: contents["shown"].update(zzz=1), "unknown field `zzz`"),
        (lambda contents, _: contents["talk"][0].pop("folds"), "damaged.*folds"),
        (lambda contents, _: contents.update(talk=[7]), "damaged"),
        (lambda contents, _: contents["shown"].update(penalty="l9"), "no penalty"),
        (lambda contents, _: contents["tables"][0].update(rows=10**9), "larger than a scene may be"),
        (lambda _, members: members.update({"tables/0.f8": b"1234"}), "damaged"),
        (lambda _, members: members.update({"tables/0.f8": bytes(10**6)}), "too long"),
    ],
)
def test_a_bad_scene_is_refused(run, change, cause):
    assert re.search(cause, run.refuses("fit", rewritten(change)))


@pytest.fixture
def three(run):
    """A file with three models, the second of them current, and the path twice."""
    scene = Evaluator()(resolve(three_models().with_selection(test_share=0.2)))
    write_document(Document(Slide(scene, (("path",), ("path#2",)))), Path("three.normviz"))
    return scene


def test_three_models_and_a_view_twice_are_saved_and_saved_again(run, three):
    run.ok("export", "three.normviz", "--alpha", 7, "-o", "s.normviz")
    shown = read_document(Path("s.normviz")).shown
    assert shown.scene.models == three.with_model(alpha=7.0).models and shown.scene.current == 1
    assert (shown.views, shown.scene.options) == ((("path",), ("path#2",)), three.options)
    assert run.json("fit", "s.normviz")["penalty"] == "ridge"


def test_each_instance_is_exported_with_its_own_options(run, three):
    run.ok("export", "three.normviz", "--size", "800x400", "-o", "both.png")
    same = rewritten(lambda contents, _: contents["shown"].pop("options"), "three.normviz")
    run.ok("export", same, "--size", "800x400", "-o", "same.png")
    differs = (np.array(Image.open("both.png")) != np.array(Image.open("same.png"))).any(axis=(0, 2))
    assert not differs[:398].any() and differs[402:].any()


def test_a_field_with_a_default_may_be_absent(run, three):
    def strip(contents, _):
        slide = contents["shown"]
        del slide["current"], slide["options"], slide["models"][0]["penalty"]["parameters"]
        for name in ("weights", "offset", "factors"):
            del slide["subject"]["selection"][name]

    scene = read_document(Path(rewritten(strip, "three.normviz"))).shown.scene
    assert (scene.models, scene.current, scene.subject.selection) == (
        three.models,
        0,
        three.subject.selection,
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda slide: slide["models"].append(slide["models"][0]), "from 1 to 3 models, not 4"),
        (lambda slide: slide["models"].clear(), "from 1 to 3 models, not 0"),
        (lambda slide: slide.update(current=3), "“current”.*not 3"),
        (lambda slide: slide.update(current=-1), "“current”.*not -1"),
        (lambda slide: slide.update(leader=3), "“leader”.*not 3"),
        (
            lambda slide: slide["models"][2]["penalty"].update(parameters={"p": 99}),
            "p must be from 0.1 to 10",
        ),
        (lambda slide: slide["models"][2]["penalty"].update(parameters={}), "needs a value for p"),
        (lambda slide: slide["models"][0].update(loss={"id": "hinge"}), "no loss called 'hinge'"),
        (
            lambda slide: slide["models"][0].update(loss={"id": "huber", "parameters": {"delta": 0}}),
            "delta must",
        ),
        (
            lambda slide: slide["models"][0].update(penalty={"id": "scad", "parameters": {"gamma": 2}}),
            "above 2",
        ),
        (lambda slide: slide["models"][0]["penalty"].update(parameters={"zzz": 1}), "no parameter.*zzz"),
        (lambda slide: slide["models"][0]["penalty"].update(parameters={"gamma": 3}), "no parameter “gamma”"),
        (lambda slide: slide["models"][0]["penalty"].update(parameters={"id": 3}), "no parameter “id”"),
        (lambda slide: slide["models"][0].update(alpha=-1), r"models\[0\].alpha"),
        (lambda slide: slide["subject"].update(kind="sound"), "sound"),
        (lambda slide: slide["subject"]["selection"].update(factors=[["bmi", -1]]), "factor of “bmi”"),
        (lambda slide: slide["subject"]["selection"].update(weights="zzz"), "no column “zzz”"),
        (lambda slide: slide.update(views=[["path#2", "path#2"]]), "none twice"),
        (lambda slide: slide.update(views=[["path#1"]]), "no view “path#1”"),
        (lambda slide: slide.update(options={"path#2": {"against": "zzz"}}), "“against”"),
    ],
)
def test_a_bad_field_of_version_2_is_named(run, three, change, cause):
    file = rewritten(lambda contents, _: change(contents["shown"]), "three.normviz")
    assert re.search(cause, run.refuses("fit", file))


@pytest.mark.parametrize(
    ("name", "field"), [("contour-layers-5", "layers"), ("descent-race-zzz", "race"), ("no-views", "views")]
)
@pytest.mark.parametrize("command", [["fit"], ["export", "-o", "a.png"]])
def test_a_bad_field_is_named_on_opening(run, name, field, command):
    assert f"“{field}”" in run.refuses(*command, FIXTURES / "scenes" / "bad" / f"{name}.normviz")


@pytest.mark.parametrize("slide", [lambda contents: contents["shown"], lambda contents: contents["talk"][1]])
def test_no_option_takes_a_value_of_the_wrong_kind(run, slide):
    for view, kind in VIEW_OPTIONS.items():
        for name in vars(kind()):
            for value in (None, "zzz", 1e300, {"number": "nan"}, {"a": [1]}, [[1], [2]], ["x"] * 2):
                options = {view: {name: value}}
                file = rewritten(lambda contents, _, options=options: slide(contents).update(options=options))
                with pytest.raises(NormvizError, match=f"“{name}” of the view “{view}” must be"):
                    read_document(Path(file))


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"views": [["path"], ["path"]]}, "views"),
        ({"views": [["zzz"]]}, "zzz"),
        ({"options": {"zzz": {"a": 1}}}, "zzz"),
        ({"options": {"path": {"zzz": 1}}}, "zzz"),
        ({"options": {"descent": {"step": True}}}, "step"),
        ({"options": {"ball": {"solid": 1}}}, "solid"),
        ({"pair": ["area", "area"]}, "pair"),
    ],
)
def test_unknown_and_repeated_names_are_refused(run, fields, named):
    assert f"“{named}”" in run.refuses("fit", rewritten(lambda contents, _: contents["shown"].update(fields)))


def test_every_view_has_options_and_the_lessons_keep_to_them():
    assert list(VIEW_OPTIONS) == list(VIEWS)
    used = {each for lesson in lessons().values() for slide in lesson.slides for each in slide.scene.options}
    assert len(used) > 20
    for instance, name, value in used:
        assert value in allowed_for(VIEW_OPTIONS[instance.partition("#")[0]], name)


def test_a_scene_cut_short_is_refused(run):
    Path("s.normviz").write_bytes((FIXTURES / "scenes" / "version-1.normviz").read_bytes()[:-99])
    assert "damaged" in run.refuses("fit", "s.normviz")


@pytest.mark.parametrize("name", ["old.normviz", "old.png", "old.pdf", "old.py"])
def test_a_full_disk_leaves_the_old_file_whole(run, monkeypatch, name):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path(name).write_text("old")
    monkeypatch.setattr("os.fsync", full)
    assert "No space left" in run.refuses("export", "sample:sandbox", "--dpi", 30, "-o", name)
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [(name, "old")]
