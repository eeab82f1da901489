"""The command line in a process of its own, with standard streams that fail."""

import json
import os
import subprocess
import sys

import pytest

NORMVIZ = [sys.executable, "-m", "normviz"]
FIT, LONG_OUTPUT = ["fit", "sample:sparse"], ["path", "sample:sparse", "--penalty", "ridge"]

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
with_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


@pytest.fixture(params=["", "1"], ids=["buffered", "unbuffered"])
def buffering(request, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", request.param)


def in_shell(script, *words):
    command = ["sh", "-c", script, "sh", *NORMVIZ, *map(str, words)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def assert_refused(done, cause):
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert done.stderr.splitlines()[-1] == f"normviz: Cannot write to standard output: {cause}."


@with_full_device
@pytest.mark.parametrize("words", [FIT, LONG_OUTPUT, ["list"], ["--help"]], ids=lambda words: words[0])
@pytest.mark.sweep(every=3)
def test_a_full_device(buffering, words):
    assert_refused(in_shell('"$@" >/dev/full', *words), "No space left on device")


@posix
@pytest.mark.parametrize("words", [FIT, ["fit", "--help"]], ids=["fit", "help"])
def test_a_closed_output(words):
    assert_refused(in_shell('"$@" >&-', *words), "it is closed")


@posix
def test_a_limit_on_the_file_s_size(buffering, tmp_path):
    assert_refused(in_shell(f'ulimit -f 1; "$@" >"{tmp_path}/out"', *FIT), "File too large")
    assert (tmp_path / "out").stat().st_size > 0


def test_a_pipe_that_was_closed_before_anything_was_written(buffering):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*NORMVIZ, *FIT], stdout=writer, stderr=subprocess.PIPE, encoding="utf-8", check=False
    )
    os.close(writer)
    assert_refused(done, "it is closed")


def test_a_reader_may_take_some_and_leave(buffering):
    with subprocess.Popen(
        [*NORMVIZ, *LONG_OUTPUT], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.read(5) == b"alpha"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix
def test_a_pipe_that_does_not_block_gets_everything(buffering):
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with subprocess.Popen([*NORMVIZ, *LONG_OUTPUT], stdout=writer) as process:
        os.close(writer)
        received = b"".join(iter(lambda: os.read(reader, 1), b""))  # slowly, so that the pipe fills
    os.close(reader)
    assert (process.returncode, received) == (0, subprocess.check_output([*NORMVIZ, *LONG_OUTPUT]))


@posix
@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=with_full_device)])
@pytest.mark.sweep(every=3)
def test_a_failing_standard_error_changes_nothing_else(buffering, redirection):
    done = in_shell(f'"$@" {redirection}', *FIT, "--json")
    assert done.returncode == 0 and "No --alpha" in json.loads(done.stdout)["notices"][0]
    for words in (["fit", "missing.csv"], ["fit", "--wrong"]):
        done = in_shell(f'"$@" {redirection}', *words)
        assert (done.returncode, done.stdout) == (2, "")


@posix
def test_an_export_needs_neither_stream(tmp_path):
    assert in_shell('"$@" >&- 2>&-', "export", "sample:diabetes", "-o", tmp_path / "a.png").returncode == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_pipes_get_utf_8_whatever_their_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "α is".encode() in subprocess.run([*NORMVIZ, *FIT], capture_output=True, check=True).stderr
    assert "one α".encode() in subprocess.check_output([*NORMVIZ, "--help"])


def test_a_bad_flag_gets_the_usage_and_help_is_no_error(run):
    said = run.refuses("fit", "sample:diabetes", "--wrong")
    assert said.startswith("usage: normviz fit") and "normviz fit: error: unrecognized arguments" in said
    assert "--penalty" in run.ok("fit", "--help") and not run.err
