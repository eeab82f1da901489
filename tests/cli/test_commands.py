import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import normviz
from normviz._model.view_options import VIEW_OPTIONS


@pytest.mark.parametrize(
    ("words", "model"),
    [
        ([], {}),
        (["--penalty", "elastic-net", "--l1-ratio", "0.2"], {"penalty": "elastic-net", "l1_ratio": 0.2}),
        (["--penalty", "lp", "--p", "0.5"], {"penalty": "lp", "p": 0.5}),
        (["--penalty", "l0", "--no-standardize"], {"penalty": "l0", "standardize": False}),
    ],
)
def test_fit_agrees_with_the_api(run, words, model):
    data = normviz.load("sample:diabetes")
    report, fit = (
        run.json("fit", "sample:diabetes", "--alpha", "2", *words),
        normviz.fit(data.X, data.y, alpha=2, **model),
    )
    assert report["coefficients"] == pytest.approx(dict(zip(data.names, fit.coef, strict=True)))
    assert (report["intercept"], report["objective"]) == pytest.approx((fit.intercept, fit.objective))
    assert (report["optimality"], report["rows_used"], "local" in run.err) == (
        fit.optimality,
        442,
        "p" in model,
    )


def test_a_two_valued_target_gets_logistic_loss_and_alpha_can_be_validated(run):
    data, report = normviz.load("sample:two-class"), run.json("fit", "sample:two-class", "--alpha", "1se")
    assert (report["loss"], report["alpha"]) == (
        "logistic",
        normviz.cross_validate(data.X, data.y, loss="logistic").alpha_1se,
    )


def test_path_prints_csv_and_its_notices_apart(run):
    data = normviz.load("sample:hitters")
    header, *rows = csv.reader(io.StringIO(run.ok("path", "sample:hitters")))
    assert header == ["alpha", "intercept", *data.names] and "Dropped 59" in run.err
    np.testing.assert_allclose(np.array(rows, dtype=float)[:, 2:], normviz.fit_path(data.X, data.y).coefs)


def test_list(run):
    ids = run.json("list")
    assert ids["views"] == list(VIEW_OPTIONS) and len(ids["lessons"]) == 26
    assert {"khan", "camera"} <= set(ids["samples"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit missing.csv", "no file"),
        ("fit sample:diabetes --target bmy", "Did you mean “bmi”"),
        ("fit sample:penguins --target species", "Adelie"),
        ("fit sample:breast-cancer --alpha 0", "separable"),
        ("fit sample:diabetes --alpha soon", "α must be"),
        ("fit sample:diabetes --alpha soon --language zh", "α 必须是"),
        ("export sample:diabetes --view plot -o a.png", "no view “plot”"),
        ("export sample:diabetes -o a.jpg", "must end in"),
        ("export sample:diabetes -o nowhere/a.png", "Cannot write"),
        ("export sample:diabetes --size big -o a.png", "--size"),
        ("export sample:diabetes --size 90x90in --dpi 900 -o a.png", "too large"),
        ("export sample:diabetes --penalty l0 -o a.py", "scikit-learn has no l0"),
        ("export sample:diabetes --sweep run -o a.gif", "run to film"),
        ("export --lesson nine -o out", "no lesson"),
        ("export -o a.png", "DATA or --lesson"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, words, cause):
    assert cause in run.refuses(*words.split())
    assert list(Path().iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_only_the_window_needs_a_display(tmp_path):
    bare = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and name != "QT_QPA_PLATFORM"
    }
    command = [sys.executable, "-m", "normviz"]
    window = subprocess.run(command, env=bare, capture_output=True, text=True, check=False)
    assert (window.returncode, "no display" in window.stderr) == (2, True)
    subprocess.run([*command, "export", "sample:diabetes", "-o", tmp_path / "a.png"], env=bare, check=True)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
