"""`plot`, `show` and printing, as a caller meets them."""

import base64
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from jupyter_client.manager import start_new_kernel
from PIL import Image

import normviz
from normviz._base.resources import resource
from normviz._cli.main import main
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from tests.app import desktop

ROOT = Path(__file__).parents[2]
PENGUINS = resource("samples", "penguins.csv")
RANDOM = np.random.RandomState(0)
X = RANDOM.randn(40, 4)
Y = X @ [2, 0, -1, 0.5] + RANDOM.randn(40)


def coefficients(figure):
    evaluate, queries = Evaluator(), Queries(figure._document.shown.scene)
    return evaluate(queries.fit).weights / evaluate(queries.problem).scales


def test_save_writes_what_export_does(qapp, tmp_path):
    figure = normviz.plot("sample:diabetes", views="contour", alpha=5, compare="mcp", gamma=2, title="Two")
    figure.save(tmp_path / "a.png", size="600x400", notation="lambda", ylim=np.array([-1e-3, 40]))
    flags = "--view contour --alpha 5 --compare mcp --gamma 2 --title Two --size 600x400 --notation lambda"
    assert (
        main(
            [
                "export",
                "sample:diabetes",
                *flags.split(),
                "--ylim",
                "-1e-3",
                "40",
                "-o",
                str(tmp_path / "b.png"),
            ]
        )
        == 0
    )
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    "model",
    [
        {"penalty": "elastic-net", "l1_ratio": 0.3, "standardize": False},
        {"penalty": "group-lasso", "groups": list("abab")},
        {"penalty_factor": [0, 1, 2, 1], "sample_weight": np.arange(40) % 3, "offset": X[:, 1]},
        {"loss": "huber", "delta": 0.5},
    ],
    ids=lambda model: "+".join(model),
)
def test_the_model_is_that_of_fit_however_the_data_come(model):
    frame = pd.DataFrame(X, columns=list("abcd")).assign(y=Y)
    wanted = normviz.fit(X, Y, alpha=0.3, **model).coef
    for data in ((X, Y), (frame[list("abcd")], frame.y), frame, normviz.load(frame)):
        np.testing.assert_allclose(coefficients(normviz.plot(data, alpha=0.3, **model)), wanted, atol=1e-7)


def test_groups_and_options_reach_the_scene_file(tmp_path, capsys):
    model = {"penalty": "group-lasso", "groups": [1, 1, 2, 2], "alpha": 0.9}
    figure = normviz.plot((X, Y), views=["path", ("path", {"against": "norm", "xlim": [0, 2]})], **model)
    scene = figure._document.shown.scene
    assert scene.options == {("path#2", "against", "norm")} and dict(scene.figure.axes).keys() == {"path#2"}
    figure.save(tmp_path / "s.normviz")
    assert main(["fit", str(tmp_path / "s.normviz"), "--json"]) == 0
    printed = list(json.loads(capsys.readouterr().out)["coefficients"].values())
    np.testing.assert_allclose(printed, normviz.fit(X, Y, **model).coef, atol=1e-7)


def test_a_dataframe_loads_as_its_file_does_and_is_left_alone():
    frame = pd.read_csv(PENGUINS)
    before = frame.copy(deep=True)
    ours, theirs = (
        normviz.load(each, target="body_mass_g", categorical="year") for each in (frame, PENGUINS)
    )
    assert (
        ours.names == theirs.names and np.array_equal(ours.X, theirs.X) and np.array_equal(ours.y, theirs.y)
    )
    pd.testing.assert_frame_equal(frame, before)
    frame.iloc[0, 2] = 1e6
    assert np.array_equal(ours.X, theirs.X)


def test_a_dataframes_types_are_believed():
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2020-01-01", periods=6, tz="UTC"),
            "dose": pd.Categorical([1, 2, 10, 1, 2, 10]),
            "flag": [True, False] * 3,
            "count": pd.array([1, None, 3, 4, 5, 7], "Int64"),
            7: np.arange(6.0) ** 2,
        }
    )
    data = normviz.load(frame)
    assert data.names == ("dose=2", "dose=10", "flag", "count") and data.y.tolist() == [0, 4, 9, 16, 25]
    with pytest.raises(normviz.NormvizError, match="row 2 has “inf”"):
        normviz.load(frame.assign(count=[1, np.inf, 3, 4, 5, 7]))


def test_a_generator_takes_settings_in_its_name():
    assert normviz.load("sample:sparse:rows=50,columns=45,relevant=2").X.shape == (50, 45)


@pytest.mark.parametrize(
    ("data", "keywords", "cause"),
    [
        (X, {}, "pair"),
        (None, {}, "NoneType"),
        ((X, Y[1:]), {}, "40 rows"),
        ((X * np.nan, Y), {}, "NaN"),
        ((X, pd.Series(Y)[::-1]), {"sample_weight": Y[:3]}, "sample_weight"),
        ((pd.DataFrame(X), pd.Series(Y)[::-1]), {}, "another order"),
        (pd.DataFrame(), {}, "empty"),
        ("sample:sparse:rws=5", {}, "no setting “rws”"),
        ("sample:sparse:rows=1", {}, "from 2"),
        ("sample:diabetes:rows=5", {}, "no settings"),
        *(
            ((X, Y), keywords, cause)
            for keywords, cause in [
                ({"views": ["paths"]}, "no view “paths”"),
                ({"views": 3}, "no view “3”"),
                ({"views": []}, "at least one"),
                ({"views": [("path", {"against": "time"})]}, "against"),
                ({"alpha": -1}, "negative"),
                ({"alpha": "best"}, "best"),
                ({"alpha": [1]}, "number"),
                ({"compare": ["ridge", "mcp", "scad"]}, "1 to 3"),
                ({"compare": ["rigde"]}, "rigde"),
                ({"penalty": ["lasso"]}, "lasso"),
                ({"penalty": "mcp", "gamma": "x"}, "gamma"),
                ({"lamda": 1}, "lamda"),
                ({"title": 3}, "title"),
                ({"bare": "yes"}, "bare"),
                ({"standardize": "no"}, "True or False"),
                ({"xlim": (1,)}, "xlim"),
                ({"degree": "two"}, "degree"),
                ({"keep": ["x9"]}, "x9"),
                ({"sheet": 1}, "not to arrays"),
                ({"penalty_factor": [1]}, "4 columns"),
            ]
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_arguments_are_refused(data, keywords, cause):
    with pytest.raises(normviz.NormvizError, match=cause):
        normviz.plot(data, **keywords)


def test_a_bad_save_is_refused_and_writes_nothing(tmp_path):
    pd.DataFrame(X).assign(y=Y).add_prefix("c").to_csv(table := tmp_path / "t.csv", index=False)
    figure, png = normviz.plot(table), tmp_path / "f.png"
    for file, options, cause in [
        (table, {}, "is an input"),
        (tmp_path / "f.jpg", {}, "must end in"),
        (io.BytesIO(), {}, "name of a file"),
        (png, {"colour": "red"}, "colour"),
        (png, {"preset": "poster"}, "poster"),
        (png, {"panel": 4}, "no panel 4"),
    ]:
        with pytest.raises(normviz.NormvizError, match=cause):
            figure.save(file, **options)
    assert list(tmp_path.iterdir()) == [table]


def test_results_print_with_their_columns_names():
    frame = pd.DataFrame(X, columns=["age", "dose", "mass", "rate"])
    fit = normviz.fit(frame, Y, alpha=0.7)
    rows = dict(line.split() for line in repr(fit).splitlines()[1:])
    np.testing.assert_allclose([float(rows[name]) for name in frame], fit.coef, rtol=1e-5)
    assert [line.split()[0] for line in repr(normviz.fit_path(frame, Y)).splitlines()[2:4]] == ["age", "mass"]
    assert "alpha_1se uses “age”" in repr(normviz.cross_validate(frame, Y))
    wide = repr(normviz.fit(RANDOM.randn(40, 3000), Y, alpha=1, penalty="ridge"))
    assert len(wide.splitlines()) < 50 and "3,000 of 3,000" in wide


HOST = """
import gc, os, signal, sys, threading
import normviz, threadpoolctl
assert not any(name.startswith(("PySide6", "pyqtgraph")) for name in sys.modules)
from PySide6.QtCore import QCoreApplication
application = QCoreApplication([])
import scipy.linalg

def state():
    handlers = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    pools = [each["num_threads"] for each in threadpoolctl.threadpool_info()]
    threads = threading.enumerate()
    return gc.isenabled(), handlers, pools, threads, dict(os.environ), QCoreApplication.instance()

before = state()
figure = normviz.plot("sample:diabetes", title="In a notebook")
figure._repr_png_()
assert state() == before  # here, since the kernel starts a thread of its own to send a picture
figure
"""


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # from Jupyter's own client, on Windows
def test_a_figure_shows_itself_in_a_notebook_and_leaves_the_kernel_alone(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    kernel, client = start_new_kernel(cwd=tmp_path)
    messages = []
    try:
        reply = client.execute_interactive(HOST, timeout=120, output_hook=messages.append)["content"]
        assert reply["status"] == "ok", reply["traceback"]
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert not [each for each in messages if each["msg_type"] in ("stream", "error")]
    (shown,) = (each["content"]["data"] for each in messages if each["msg_type"] == "execute_result")
    picture = Image.open(io.BytesIO(base64.b64decode(shown["image/png"])))
    assert picture.width > 600 and np.asarray(picture).std() > 10 and "Lasso" in shown["text/plain"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_show_without_a_display_is_a_refusal(monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    for name in ("XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    with pytest.raises(normviz.NormvizError, match="no display"):
        normviz.show((X, Y))


@pytest.mark.skipif(not desktop.AVAILABLE, reason="needs Xvfb, openbox and xdotool")
def test_show_opens_the_window_more_than_once(tmp_path):
    script = "import normviz\nfor name in ('diabetes', 'longley'):\n    normviz.show(f'sample:{name}')"
    with desktop.virtual_screen() as environment:
        environment |= {"XDG_CONFIG_HOME": str(tmp_path), "PYTHONPATH": str(ROOT), "LANGUAGE": "en"}
        command = [sys.executable, "-m", "IPython", f"--ipython-dir={tmp_path}", "-c", script]
        with subprocess.Popen(command, env=environment, start_new_session=True) as host:
            try:
                for title in ("Diabetes", "Longley"):
                    search = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
                    search += ["windowactivate", "--sync"]
                    # xdotool gives up if the last window goes while it is searching.
                    assert any(subprocess.call(search, env=environment, timeout=90) == 0 for _ in range(3))
                    time.sleep(0.3)  # for Qt to learn that it has the keyboard
                    subprocess.run(["xdotool", "key", "ctrl+q"], env=environment, check=True)
                assert host.wait(60) == 0
            finally:
                if host.poll() is None:
                    os.killpg(host.pid, 9)


def test_a_window_from_show_does_not_export_over_its_table(tmp_path, monkeypatch):
    table = tmp_path / "t.csv"
    pd.DataFrame(X).assign(y=Y).rename(columns="c{}".format).to_csv(table, index=False)
    before = table.read_bytes()
    # The real child, but for a window that tries the export as soon as it can, and says how it went.
    (tmp_path / "sitecustomize.py").write_text(
        f"""
from pathlib import Path
from PySide6.QtWidgets import QApplication
from normviz._views.export.tasks import save_numbers
from tests.app.driver import keep_settings_in, wait_until

def work():
    window = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "exports"))
    wait_until(lambda: window.session.idle and window.session.scene)
    window.exports.start(lambda scene, to: save_numbers(scene, "path", to), Path({str(table)!r}))
    wait_until(lambda: window.session.idle)
    Path({str(tmp_path / "said")!r}).write_text(window.refusal.label.text(), "utf-8")
    return 0

keep_settings_in({str(tmp_path)!r})
QApplication.exec = staticmethod(work)
""",
        "utf-8",
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.setenv("LANGUAGE", "en")
    normviz.show(table)
    assert table.read_bytes() == before and "it is an input" in (tmp_path / "said").read_text("utf-8")
