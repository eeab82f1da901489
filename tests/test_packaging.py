"""The recipe of the stand-alone build, run for each system with a recorder in PyInstaller's place."""

import importlib.metadata
import json
import os
import plistlib
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from packaging.requirements import Requirement

from normviz._base.resources import resource
from normviz._model.scene_file import SUFFIX

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.fixture
def tools(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return SimpleNamespace(**{name: importlib.import_module(name) for name in ("licences", "owners")})


@pytest.fixture
def recipe(tools, monkeypatch, tmp_path):
    """`recipe(platform)` gives the calls that the recipe makes there, if the app needs NumPy alone."""
    hooks = SimpleNamespace(collect_data_files=lambda _: [], copy_metadata=lambda _: [])
    monkeypatch.setitem(sys.modules, "PyInstaller.utils.hooks", hooks)
    analysis = SimpleNamespace(
        scripts=[("__main__", str(ROOT / "normviz" / "__main__.py"), "PYSOURCE")],
        pure=[
            ("numpy", np.__file__, "PYMODULE"),
            ("json", json.__file__, "PYMODULE"),
            ("a", "-", "PYMODULE"),
        ],
        binaries=[("link.so", "elsewhere/link.so", "SYMLINK")],
        datas=[("icon.png", str(ROOT / "resources" / "icon.png"), "DATA")],
    )

    def run(platform):
        calls = {name: [] for name in ("PYZ", "EXE", "COLLECT", "BUNDLE")}

        def recorder(made):
            def record(*parts, **settings):
                made.append(SimpleNamespace(parts=parts, **settings))
                return made[-1]

            return record

        names = {name: recorder(made) for name, made in calls.items()}
        names |= {"Analysis": lambda *_, **__: analysis, "SPECPATH": str(ROOT / "packaging")}
        tools.owners.python_itself()  # sysconfig reads the platform on first use
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", platform)
            runpy.run_path(str(ROOT / "packaging" / "normviz.spec"), names | {"workpath": str(tmp_path)})
        return SimpleNamespace(**calls)

    return run


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
def test_the_folder_has_the_programs_that_pip_installs_and_the_licences(recipe, platform):
    made = recipe(platform)
    consoles = dict.fromkeys(PROJECT["scripts"], True) | dict.fromkeys(PROJECT["gui-scripts"], False)
    assert {each.name: each.console for each in made.EXE} == consoles
    (folder,) = made.COLLECT
    assert list(folder.parts[:2]) == made.EXE
    texts = [Path(name).parts for name, _, _ in folder.parts[-1]]
    assert {parts[1] for parts in texts} == {"INDEX.txt", "THIRD_PARTY_NOTICES.md", "Python", "numpy"}
    assert len(made.BUNDLE) == (platform == "darwin")


def test_the_mac_bundle_owns_scenes_and_offers_to_view_tables(recipe):
    made = recipe("darwin")
    (bundle,) = made.BUNDLE
    assert (bundle.parts, bundle.version) == (tuple(made.COLLECT), PROJECT["version"])
    assert not any(each.argv_emulation for each in made.EXE)
    info = plistlib.loads(plistlib.dumps(bundle.info_plist))
    assert [info["CFBundleExecutable"]] == [each.name for each in made.EXE if not each.console]
    assert info["LSBackgroundOnly"] is False
    (scenes, tables), (declared,) = info["CFBundleDocumentTypes"], info["UTExportedTypeDeclarations"]
    assert (scenes["CFBundleTypeRole"], scenes["LSHandlerRank"]) == ("Editor", "Owner")
    assert scenes["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"] == {"public.filename-extension": [SUFFIX[1:]]}
    assert (tables["CFBundleTypeRole"], tables["LSHandlerRank"]) == ("Viewer", "Alternate")
    open_dialog = (ROOT / "normviz" / "_app" / "loading.py").read_text(encoding="utf-8")
    assert {*tables["CFBundleTypeExtensions"], SUFFIX[1:]} >= set(re.findall(r"\*\.(\w+)", open_dialog))


def needed(requirements):
    """The names of the installed distributions that `requirements` lead to."""
    for each in map(Requirement, requirements):
        if each.marker is None or each.marker.evaluate({"extra": ""}):
            yield each.name
            yield from needed(importlib.metadata.requires(each.name) or ())


def plain(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def test_every_library_has_its_texts(tools, tmp_path):
    names = set(needed(PROJECT["dependencies"]))
    files = [Path(importlib.metadata.files(name)[-1].locate()) for name in names]
    tools.licences.gather_licences(files, tmp_path)
    found = {
        folder.name: " ".join(
            file.read_text("utf-8", "replace") for file in folder.rglob("*") if file.is_file()
        )
        for folder in tmp_path.iterdir()
        if folder.is_dir()
    }
    assert set(found) == {"Python", *map(plain, names)}
    assert [name for name, text in found.items() if "copyright" not in text.lower()] == []
    for name, words in [
        ("pyside6-essentials", "GNU LESSER GENERAL PUBLIC LICENSE\n                       Version 3"),
        ("pyside6-essentials", "GNU GENERAL PUBLIC LICENSE\n                       Version 3"),
        ("shiboken6", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
        ("ziafont", "Bitstream Vera"),
        ("latex2mathml", "The LaTeX Project Public License"),
        ("latex2mathml", "MIT License"),
        ("tqdm", "Mozilla Public License Version 2.0"),
    ]:
        assert words in found[name]
    # Many of NumPy's have one name, and none may overwrite another.
    copies = [file for file in (tmp_path / "numpy").rglob("*") if file.is_file()]
    assert len(copies) == len(tools.owners.owner_of(Path(np.__file__)).texts)


def test_the_notices_credit_every_library():
    notices = plain(resource("THIRD_PARTY_NOTICES.md").read_text(encoding="utf-8"))
    names = [Requirement(each).name.removesuffix("-Essentials") for each in PROJECT["dependencies"]]
    assert [
        each for each in (*names, "DejaVu Sans", "unimathsymbols.txt") if plain(each) not in notices
    ] == []


def test_a_library_with_no_licence_stops_the_build_until_one_is_given(tools, tmp_path, monkeypatch):
    (stray := tmp_path / "libstray.so").touch()
    monkeypatch.setattr(tools.licences, "KEPT", tmp_path)
    with pytest.raises(SystemExit, match=r"libstray\.so\.txt"):
        tools.licences.gather_licences([stray], tmp_path / "out")
    (tmp_path / "libstray.so.txt").write_text("Its terms")
    tools.licences.gather_licences([stray], tmp_path / "out")
    assert (tmp_path / "out" / "libstray.so" / "libstray.so.txt").read_text() == "Its terms"


@pytest.mark.skipif(not shutil.which("dpkg"), reason="needs Debian")
def test_a_debian_package_comes_with_the_texts_that_it_cites(tools):
    library = tools.owners.owner_of(Path(shutil.which("dpkg")))
    assert library.name == "dpkg"
    assert {"copyright", "GPL-2"} <= {text.name for text in library.texts}


def test_a_homebrew_library_has_the_texts_of_its_keg(tools, tmp_path):
    (keg := tmp_path.resolve() / "Cellar" / "xz" / "5.8").mkdir(parents=True)
    (keg / "COPYING").touch()
    assert tools.owners.owner_of(keg / "lib" / "liblzma.dylib") == tools.owners.Library(
        "xz", "5.8", (keg / "COPYING",)
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the menu is Linux's")
def test_the_menu_entry_starts_the_windowed_program_with_no_terminal(tmp_path):
    for name in ("add-to-menu.sh", "normviz.desktop"):
        shutil.copy(ROOT / "packaging" / name, tmp_path)
    variables = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(["sh", tmp_path / "add-to-menu.sh"], env=variables, check=True)
    lines = (tmp_path / "applications" / "normviz.desktop").read_text(encoding="utf-8").splitlines()
    assert {f'Exec="{tmp_path}/normviz-window" %f', "Terminal=false"} <= set(lines)
