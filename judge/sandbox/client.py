"""The judge's handle on one supervisor process."""

import contextlib
import os
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from judge.model.errors import JudgeError, UsageError
from judge.model.execution import Command, Execution
from judge.sandbox.supervisor import wire

_START = (
    "import sys; sys.path.append(sys.argv.pop(1));"
    "from judge.sandbox.supervisor.main import main; sys.path.pop(); main(*sys.argv[1:])"
)
# These would make a verdict depend on the user's shell: with FORCE_COLOR, Node prints in colour,
# and in a German locale Java reads and writes 1,5 for 1.5.
_VARIABLES_DROPPED = ("PYTHON", "FORCE_COLOR", "CLICOLOR_FORCE", "LC_", "LANGUAGE")
_VARIABLES_KEPT = ("PYTHONHOME", "PYTHONPATH")
_FIXED_VARIABLES = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
}
_HOW_TO_ALLOW = (
    "On Ubuntu 24.04, AppArmor allows it after"
    " `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. Docker needs"
    " `--security-opt seccomp=unconfined --security-opt apparmor=unconfined"
    " --security-opt systempaths=unconfined`. See docs/isolation.md."
)


class IsolationUnavailable(UsageError):
    """The kernel doesn't give this user what isolation needs."""


def runner_name() -> str:
    """Chooses the runner: `linux` where the kernel tracks every process, else `portable`."""
    chosen = os.environ.get("JUDGE_RUNNER")
    if chosen in ("linux", "portable"):
        return chosen
    if chosen:
        raise UsageError(f"JUDGE_RUNNER is '{chosen}', and must be linux or portable.")
    has_proc = sys.platform == "linux" and os.path.exists(f"/proc/self/task/{os.getpid()}")
    return "linux" if has_proc else "portable"


def _environment(isolated: bool) -> dict[str, str]:
    if isolated:
        return {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": "/tmp"} | _FIXED_VARIABLES
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_VARIABLES_DROPPED) or name in _VARIABLES_KEPT
    }
    return kept | _FIXED_VARIABLES


def _in_utf8(value: Any) -> Any:
    """Respells paths for the supervisor, which reads their bytes as UTF-8 in any locale."""
    if isinstance(value, str):
        return os.fsencode(value).decode(errors="surrogateescape")
    if isinstance(value, dict):
        return {_in_utf8(key): _in_utf8(item) for key, item in value.items()}
    return tuple(map(_in_utf8, value)) if isinstance(value, tuple) else value


class Sandbox:
    """Runs one command at a time. Only `stop` may be called from another thread."""

    def __init__(self, isolated: bool = False) -> None:
        runner = runner_name()
        if isolated and runner != "linux":
            raise IsolationUnavailable("Programs can't be isolated here: that needs Linux.")
        temporary = os.path.abspath(os.environ.get("TMPDIR") or "/tmp")
        package_root = str(Path(__file__).parents[2])
        mode = "isolated" if isolated else runner
        python = [sys.executable, "-SPB" if sys.dont_write_bytecode else "-SP"]
        self._process = subprocess.Popen(
            [*python, "-c", _START, package_root, mode, temporary],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_environment(isolated),
            bufsize=0,
            cwd="/",
            start_new_session=True,  # it has to outlive whatever is sent to our process group
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._sending = threading.Lock()
        self._scratch: Path | None = None
        self.broken = False

    @property
    def scratch(self) -> Path:
        """A private folder that is removed with the sandbox, even if the judge is killed."""
        if self._scratch is None:
            first_message = wire.receive(self.fileno()) or {"fault": "the supervisor did not start"}
            if "scratch" not in first_message:
                self.broken = True
                if "refusal" in first_message:
                    reason = f"{first_message['refusal']}. {_HOW_TO_ALLOW}"
                    raise IsolationUnavailable(f"Programs can't be isolated here: {reason}")
                raise JudgeError(f"Programs can't be run: {first_message['fault']}.")
            self._scratch = Path(os.fsdecode(first_message["scratch"]))
        return self._scratch

    def fileno(self) -> int:
        """A descriptor that becomes readable when the running command ends."""
        return self._replies.fileno()

    def start(self, command: Command) -> None:
        _ = self.scratch  # its first message comes before any reply
        same = sys.getfilesystemencoding() == "utf-8"
        self._send(command._asdict() if same else _in_utf8(command._asdict()))

    def wait(self) -> Execution:
        self.broken = True  # and stays so if Ctrl-C leaves the reply unread
        if (reply := wire.receive(self.fileno())) is None:
            return Execution(fault="the process that supervised the run was killed")
        self.broken = False
        return Execution(**reply)

    def stop(self) -> None:
        """Ends the running command, if there is one; `wait` then returns."""
        self._send({})

    def _send(self, message: dict[str, object]) -> None:
        # If the supervisor is gone, `wait` says so.
        with self._sending, contextlib.suppress(BrokenPipeError):
            if not self._requests.closed:
                wire.send(self._requests.fileno(), message)

    def begin_shutdown(self) -> None:
        """Tells the supervisor to clean up and exit, without waiting for it."""
        with self._sending:
            self._requests.close()

    def close(self) -> None:
        self.begin_shutdown()
        self._process.wait()
        self._replies.close()
