import json
import os

import pytest

from normviz._cli.main import main


class Command:
    """Runs the command line in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *words):
        status = main([str(word) for word in words])
        self.out, self.err = (text.replace(os.linesep, "\n") for text in self._capsys.readouterr())
        return status

    def ok(self, *words):
        assert self(*words) == 0, self.err
        return self.out

    def json(self, *words):
        return json.loads(self.ok(*words, "--json"))

    def refuses(self, *words):
        assert self(*words) == 2
        return self.err


@pytest.fixture
def run(capsys, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(capsys)
