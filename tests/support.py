"""Runs the real command line, and sets up files for it."""

import ctypes
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import command_server
import pytest

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "tests" / "data"
ON_WINDOWS = sys.platform == "win32"
UNDER_WINE = ON_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")
COMMAND = [sys.executable, "-m", "judge"]
SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
SMALL_SUM = "print(min(9, sum(map(int, input().split()))))\n"  # right for answers up to 9
with_shortcuts = pytest.mark.usefixtures("allow_shortcuts")  # See shortcuts.py.


def sums(answers, ending="out"):
    """The files of tests for SUM, from {name: its answer}."""
    inputs = {f"{name}.in": f"{answer} 0\n" for name, answer in answers.items()}
    return inputs | {f"{name}.{ending}": f"{answer}\n" for name, answer in answers.items()}


def skip_unless(present, reason):
    """Skips, except in CI, where everything has to be there."""
    return pytest.mark.skipif(not present and not os.environ.get("JUDGE_TEST_ALL"), reason=reason)


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return skip_unless(not missing, f"{', '.join(missing)} is not installed")


@cache
def can_isolate():
    from judge.sandbox.client import IsolationUnavailable, Sandbox

    try:
        sandbox = Sandbox(isolated=True)
        try:
            return sandbox.scratch.is_dir()
        finally:
            sandbox.close()
    except IsolationUnavailable:
        return False


def needs_isolation():
    return skip_unless(can_isolate(), "this kernel doesn't let the user isolate programs")


def write(folder, files):
    """Creates files from {relative path: text or bytes}, and returns the folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def snapshot(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Outcome:
    def __init__(self, code, out, err):
        self.code, self.out, self.err = code, out, err

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """All that was printed, however it was wrapped and padded."""
        return " ".join((self.out + " " + self.err).split())

    def __repr__(self):
        return f"exit {self.code}\n{self.out}\n{self.err}"


def outcome_of(code, out, err):
    outcome = Outcome(code, *(data.decode().replace(os.linesep, "\n") for data in (out, err)))
    assert "bug in judge" not in outcome.words, outcome
    return outcome


class Judge:
    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, stdin="", env=None, cwd=None, language=None):
        """With `env`, even an empty one, Python starts anew and the streams are pipes."""
        stdin = stdin if isinstance(stdin, bytes) else stdin.encode()
        if env is None and not ON_WINDOWS:
            return self._run_without_new_python([*map(str, arguments)], cwd, stdin, language)
        if language:
            env = {"JUDGE_LANG": language} | (env or {})
        return self.finish(self.start(*arguments, env=env, cwd=cwd, stdin=subprocess.PIPE), stdin)

    def _run_without_new_python(self, words, cwd, stdin, language):
        environment = dict(os.environ) | ({"JUDGE_LANG": language} if language else {})
        spoken = language if language and "--json" not in words else "en"
        with tempfile.TemporaryDirectory() as temporary:
            streams = [f"{temporary}/{name}" for name in ("stdin", "stdout", "stderr")]
            Path(streams[0]).write_bytes(stdin)
            code = command_server.run(words, cwd or self.folder, environment, streams, spoken)
            return outcome_of(code, *(Path(path).read_bytes() for path in streams[1:]))

    def start(self, *arguments, env=None, cwd=None, stdin=subprocess.DEVNULL):
        return subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=cwd or self.folder,
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def finish(self, process, stdin=None):
        try:
            out, err = process.communicate(stdin, timeout=150)
        finally:
            process.kill()
        return outcome_of(process.returncode, out, err)

    def write(self, files):
        return write(self.folder, files)

    def copy_problem(self, problem):
        """Makes the folder a workspace with a copy of this bundled problem."""
        for part in ("problems", "solutions", "testdata"):
            shutil.copytree(ROOT / part / problem, self.folder / part / problem)


def sum_problem(settings="", **files):
    """A workspace with one problem, `sum`. Keywords add Python files to the problem's folder."""
    return {
        "problems/sum/problem.toml": f'format = 1\nreference = "right.py"\n{settings}\n',
        "solutions/sum/right.py": SUM,
        "testdata/sum/sample.in": "20 22\n",
        "testdata/sum/sample.out": "42\n",
    } | {f"problems/sum/{name}.py": text for name, text in files.items()}


def assert_refused(outcome, *words):
    """One sentence on stderr, exit 2, and nothing else."""
    assert outcome.code == 2, outcome
    assert outcome.out == "", outcome
    assert outcome.err.count("\n") == 1, outcome
    for word in words:
        assert word in outcome.err, outcome


class Terminal:
    """The command line on a pseudo-terminal of 80 columns."""

    def __init__(self, folder, *arguments, env=None):
        self._ours, theirs = os.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "LINES": "24"} | (env or {}),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def type(self, text):
        os.write(self._ours, text.encode())

    def read_until(self, text=None):
        """What was shown up to `text`, or else up to the end."""
        seen = b""
        while text is None or text not in seen.decode(errors="replace"):
            assert select.select([self._ours], [], [], 60)[0], seen
            try:
                seen += os.read(self._ours, 1 << 16)
            except OSError:
                assert text is None, seen
                break
        return seen.decode(errors="replace")
