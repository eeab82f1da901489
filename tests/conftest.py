import gc
import importlib
import itertools
import os
import pkgutil
import sys
from collections import defaultdict

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

import normviz
from normviz._base.resources import resource
from normviz._base.text import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where that platform warns, in whichever test comes first, that it has no fonts
    os.environ["QT_QPA_FONTDIR"] = str(resource("fonts"))
# The matrices here are small: more BLAS threads only fight with the other test processes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
threadpool_limits(1)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of the modules loaded, which must not depend on the tests' order.
for module in pkgutil.walk_packages(normviz.__path__, "normviz."):
    importlib.import_module(module.name)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run every case of the slow sweeps")


def pytest_collection_modifyitems(config, items):
    """A sweep keeps every nth of its cases, unless the run is thorough."""
    if config.getoption("thorough"):
        return
    counts, kept, left = defaultdict(itertools.count), [], []
    for item in items:
        sweep = item.get_closest_marker("sweep")
        (left if sweep and next(counts[item.function]) % sweep.kwargs["every"] else kept).append(item)
    config.hook.pytest_deselected(items=left)
    items[:] = kept


@pytest.fixture
def open_window(qtbot, tmp_path):
    """Opens main windows with settings of their own, and closes them afterwards."""
    from tests.app.driver import Driver, keep_settings_in

    keep_settings_in(tmp_path / "settings")
    drivers = []

    def open_one(*arguments, **keywords):
        drivers.append(Driver(*arguments, **keywords))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()


@pytest.fixture
def show(qapp):
    """`show(kind, scene)` gives a view, without a window, that has drawn the scene."""
    from tests.views.showing import shown

    views = []

    def show_one(*arguments, **keywords):
        views.append(shown(*arguments, **keywords))
        return views[-1]

    yield show_one
    for view in views:
        view.dispose()


@pytest.fixture(autouse=True)
def _nothing_unexpected(caplog, monkeypatch):
    """The app logs an unexpected error and carries on. A test must not."""
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    set_language("en")
    assert [
        record.getMessage() + str(record.exc_text)
        for record in caplog.get_records("call")
        if record.levelname == "ERROR"
    ] == []


@pytest.fixture(autouse=True, scope="session")
def _collect_garbage_between_tests_only():
    """A collection on the solver's thread would destroy Qt objects there. The app has the same rule."""
    gc.disable()


@pytest.fixture(autouse=True, scope="session")
def _recover_the_phantom_once():
    """A hundred tests draw every view, and `sensing` would repeat the same search for each of them."""
    from normviz._views import sensing

    search, found = sensing._run, {}

    def remembered(measured, most):
        if (key := (measured.lines, most)) not in found:
            found[key] = search(measured, most)
        return found[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sensing, "_run", remembered)
        yield


def pytest_runtest_teardown():
    if gc.get_count()[0] > 20_000:
        gc.collect(1)
