"""`packaging/run.py` sets up anywhere, and mends its environment. The environments are real; pip is not."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[1] / "packaging"
Environment = runpy.run_path(str(PACKAGING / "environment.py"))["Environment"]


class Offline(Environment):
    """Writes what pip's editable install does: a library, and our folder's name in UTF-8."""

    installs, failure = 0, None

    @property
    def site(self):
        return next(self.folder.glob("[Ll]ib/**/site-packages"))

    def _install(self, project):
        self.installs += 1
        (self.site / "library").mkdir(exist_ok=True)
        (self.site / "_editable_impl_normviz.pth").write_text(str(self.root), encoding="utf-8")
        if self.failure:
            (self.site / "library-2.dist-info").mkdir()
            raise self.failure

    def works(self, **variables):
        command = [self.python, "-c", "import library, project_module"]
        return subprocess.run(command, env=os.environ | variables, capture_output=True).returncode == 0


@pytest.fixture
def environment(tmp_path):
    root = tmp_path / "it's 正则化"
    root.mkdir()
    (root / "pyproject.toml").write_text("# first")
    (root / "project_module.py").touch()
    made = Offline(root)
    made.provide()
    return made


def test_the_folder_s_name_needs_no_encoding(environment):
    assert all(file.read_bytes().isascii() for file in environment.site.glob("*.pth"))
    # With this, Python reads .pth files as ASCII on Linux.
    assert environment.works(LC_ALL="C", PYTHONUTF8="1")


def test_it_installs_once_and_again_when_more_is_wanted(environment):
    (environment.site / "added.py").touch()
    environment.provide()
    assert environment.installs == 1
    environment.provide(for_tests=True)
    environment.provide()
    assert environment.installs == 2
    (environment.root / "pyproject.toml").write_text("# second")
    environment.provide()
    assert environment.installs == 3
    assert (environment.site / "added.py").exists()


def overwrite(path, content):
    shutil.rmtree(path) if path.is_dir() else path.unlink()  # not through a link to the real Python
    path.write_bytes(content)


DAMAGE = {
    "no python": lambda each: each.python.unlink(),
    "python is no program": lambda each: overwrite(each.python, b"\0"),
    "no pyvenv.cfg": lambda each: (each.folder / "pyvenv.cfg").unlink(),
    "no site-packages": lambda each: shutil.rmtree(each.site),
    "a library is gone": lambda each: (each.site / "library").rmdir(),
    "our path is gone": lambda each: next(each.site.glob("*.pth")).unlink(),
    "python stops at a .pth": lambda each: (each.site / "x.pth").write_text("import sys; sys.exit(1)"),
    "a file in its place": lambda each: overwrite(each.folder, b""),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_broken_environment_is_made_anew(environment, damage):
    DAMAGE[damage](environment)
    assert not environment.is_ready()
    environment.provide()
    assert environment.is_ready()
    assert environment.works()


@pytest.mark.parametrize(
    "failure", [KeyboardInterrupt(), subprocess.CalledProcessError(1, ["pip"])], ids=repr
)
def test_nothing_is_kept_of_an_unfinished_install(environment, failure):
    environment.failure = failure
    with pytest.raises(type(failure)):
        environment.provide(for_tests=True)
    (environment.site / "library" / "__init__.py").write_text("cut sho")
    environment.failure = None
    environment.provide()
    assert environment.works()


def test_an_install_that_changed_nothing_costs_nothing(environment, monkeypatch):
    def no_network(project):
        raise subprocess.CalledProcessError(1, ["pip"])

    monkeypatch.setattr(environment, "_install", no_network)
    with pytest.raises(subprocess.CalledProcessError):
        environment.provide(for_tests=True)
    assert environment.is_ready()


def test_a_failure_is_told_without_a_traceback(tmp_path):
    shutil.copytree(PACKAGING, tmp_path / "packaging")
    (tmp_path / "pyproject.toml").write_text("not TOML")
    code = "import run, sys; run.provide_system_libraries = lambda _: None; sys.exit(run.main(['--set-up']))"
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path / "packaging", capture_output=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-2].startswith(b"Setting up failed at: ")
