"""Makes `.venv`, and makes it anew when it is half-made or broken. It uses only the standard library."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path


class Environment:
    def __init__(self, root: Path) -> None:
        self.root, self.folder = root, root / ".venv"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        self._unfinished = self.folder / "unfinished"
        self._contents = self.folder / "contents"

    def is_ready(self, for_tests: bool = False) -> bool:
        stamp = self._stamp(for_tests)
        return stamp.is_file() and stamp.read_bytes() == self._wanted() and self._is_sound()

    def provide(self, for_tests: bool = False) -> None:
        if self.is_ready(for_tests):
            return
        print(f"Installing into {self.folder}. This takes a minute or two, once.", file=sys.stderr)
        # A sound one is kept, with whatever its owner has added to it.
        if not self._is_sound():
            self._make_anew()
        before = self._listing()
        self._unfinished.touch()
        try:
            self._install(".[dev]" if for_tests else ".")
        except (subprocess.CalledProcessError, KeyboardInterrupt):
            if self._listing() == before:  # such as for want of a network: what worked still does
                self._unfinished.unlink()
            raise
        self._escape_our_path()
        self._contents.write_text("\n".join(filter(_is_package, self._listing())), encoding="utf-8")
        for stamp in {self._stamp(for_tests), self._stamp(False)}:
            stamp.write_bytes(self._wanted())
        self._unfinished.unlink()

    def _stamp(self, for_tests: bool) -> Path:
        return self.folder / ("installed-for-tests" if for_tests else "installed")

    def _wanted(self) -> bytes:
        return os.fsencode(self.root) + (self.root / "pyproject.toml").read_bytes()

    def _site_packages(self) -> Path | None:
        """Where its Python looks for packages, if it starts. A newer Python looks somewhere else."""
        question = "import os, sysconfig; os.write(1, os.fsencode(sysconfig.get_path('purelib')))"
        try:
            answer = subprocess.run(
                [self.python, "-I", "-c", question],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        found = Path(os.fsdecode(answer.stdout))
        return found if found.is_dir() and self.folder.resolve() in found.resolve().parents else None

    def _listing(self) -> list[str]:
        site = self._site_packages()
        return sorted(each.name for each in site.iterdir()) if site else []

    def _is_sound(self) -> bool:
        site = None if self._unfinished.exists() else self._site_packages()
        if site is None:
            return False
        names = self._contents.read_text("utf-8", "replace").splitlines() if self._contents.exists() else []
        return set(names) <= {each.name for each in site.iterdir()}

    def _make_anew(self) -> None:
        if self.folder.is_symlink() or self.folder.is_file():
            self.folder.unlink()
        elif self.folder.exists():
            shutil.rmtree(self.folder)
        venv.create(self.folder, symlinks=os.name != "nt")

    def _install(self, project: str) -> None:
        # With the outer Python's pip, since Debian's Python cannot put one into an environment.
        inside = Path(sys.prefix).resolve() == self.folder.resolve()
        outer = getattr(sys, "_base_executable", sys.executable) if inside else sys.executable
        pip = [outer, "-m", "pip", "--python", str(self.python), "--disable-pip-version-check", "--quiet"]
        subprocess.run([*pip, "install", "--editable", project], cwd=self.root, stdout=sys.stderr, check=True)

    def _escape_our_path(self) -> None:
        """The install names our folder in UTF-8, which Python 3.11 reads in the locale's encoding."""
        for pattern in ("Lib/site-packages/*normviz.pth", "lib/*/site-packages/*normviz.pth"):
            for file in self.folder.glob(pattern):
                if not file.read_bytes().isascii():
                    file.write_text(f"import sys; sys.path.append({str(self.root)!a})\n", encoding="ascii")


def _is_package(name: str) -> bool:
    """Not a folder named for a version, since an upgrade is no damage."""
    return "-" not in name and name != "__pycache__" and not name.startswith((".", "~"))
