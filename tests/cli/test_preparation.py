"""The flags of preparation, and the flags that notices and refusals offer."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import normviz

FLAGS = [
    "--target",
    "species",
    "--positive",
    "Gentoo",
    "--missing",
    "fill",
    "--na=2007",
    "--log",
    "body_mass_g",
]
FLAGS += ["--baseline", "island=Dream", "--alpha", "0.05"]


def offered(run):
    return [shlex.split(flags) for flags in re.findall(r"\[[^:]+: (--.*?)\]", run.err)]


def test_the_flags_the_keywords_and_a_scene_file_agree(run):
    report = run.json("fit", "sample:penguins", *FLAGS)
    keywords = {"target": "species", "positive": "Gentoo", "missing": "fill", "na": 2007}
    keywords |= {"log": "body_mass_g", "baseline": {"island": "Dream"}}
    data = normviz.load("sample:penguins", **keywords)
    expected = dict(
        zip(data.names, normviz.fit(data.X, data.y, loss="logistic", alpha=0.05).coef, strict=True)
    )
    assert report["coefficients"] == pytest.approx(expected) and report["rows_used"] == 344
    run.ok("export", "sample:penguins", *FLAGS, "-o", "flags.normviz")
    normviz.plot("sample:penguins", alpha=0.05, **keywords).save("keywords.normviz")
    for file in ("flags.normviz", "keywords.normviz"):
        assert run.json("fit", file)["coefficients"] == report["coefficients"]


def test_folds_are_a_count_or_a_column(run):
    data = normviz.load("sample:diabetes")
    five = run.json("fit", "sample:diabetes", "--folds", 5, "--alpha", "1se")
    assert five["alpha"] == normviz.cross_validate(data.X, data.y, folds=5).alpha_1se
    run.ok("export", "sample:diabetes", "--folds", "Sex", "-o", "s.normviz")
    by_sex = run.json("fit", "s.normviz", "--alpha", "1se")
    assert (
        by_sex["alpha"]
        == normviz.cross_validate(np.delete(data.X, 1, 1), data.y, folds=data.X[:, 1]).alpha_1se
    )
    assert by_sex["folds"] == "sex" and "sex" not in by_sex["coefficients"]
    assert "folds" in run.refuses("fit", "sample:diabetes", "--folds", 1)


def test_every_flag_that_a_refusal_offers_mends_it(run):
    Path("t.csv").write_text(
        "a,the dose,y\n" + "".join(f"{n % 7},{n / 3 if n % 9 else '<0.1'},{n % 11}\n" for n in range(30))
    )
    run.refuses("fit", "t.csv")
    remedies = offered(run)
    assert remedies == [["--numeric", "the dose"], ["--drop", "the dose"]]
    assert [run.json("fit", "t.csv", *flags)["rows_used"] for flags in remedies] == [26, 30]


def test_a_baseline_may_have_an_equals_sign_on_either_side(run):
    Path("t.csv").write_text("a=b,y\n" + "".join(f"{['<5', '>=5'][n % 2]},{n}\n" for n in range(9)))
    assert list(run.json("fit", "t.csv", "--baseline", "a=b=>=5")["coefficients"]) == ["a=b=<5"]
    assert "COLUMN=LEVEL" in run.refuses("fit", "t.csv", "--baseline", "a")


def test_an_elastic_net_on_a_large_target_is_pointed_out_and_its_remedies_select(run):
    words = ["fit", "sample:hitters", "--penalty", "elastic-net"]
    assert np.count_nonzero(list(run.json(*words)["coefficients"].values())) >= 17 and "as ridge" in run.err
    remedies = offered(run)
    assert [flags[0] for flags in remedies] == ["--l1-ratio", "--log"]
    for flags in remedies:
        assert np.count_nonzero(list(run.json(*words, *flags)["coefficients"].values())) <= 14
        assert "as ridge" not in run.err


@pytest.mark.parametrize(("signal", "end"), [(1e13, "smallest"), (0, "largest"), (1, None)])
def test_a_best_alpha_at_an_end_of_the_grid_is_pointed_out(run, signal, end):
    random = np.random.RandomState(3)
    X = random.normal(size=(60, 8))
    noise = random.normal(size=60)
    noise -= 0.9 * X @ np.linalg.lstsq(X, noise)[0]  # or a column would help by chance
    np.savetxt("t.csv", np.column_stack([X, signal * X[:, 0] + noise]), delimiter=",")
    run.ok("fit", "t.csv", "--alpha", "min")
    assert re.findall(r"is the (\w+) that was tried", run.err) == [end] * bool(end)
    for flags in offered(run):
        run.ok("fit", "t.csv", "--alpha", "min", *flags)
