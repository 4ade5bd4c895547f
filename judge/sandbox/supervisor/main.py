"""Start-up and the request loop.

There are two processes. The inner one serves requests and ends when the judge's pipe closes,
however the judge died. The outer one only waits for it, then kills whatever is left and
removes the scratch folder, so that a program that kills its parent leaves nothing either.
"""

from __future__ import annotations

import os
import signal
from contextlib import suppress
from types import SimpleNamespace

from judge.sandbox.supervisor import folders, wire
from judge.sandbox.supervisor.launch import Launchers
from judge.sandbox.supervisor.processes import ProcessTree, ProcTree, PsTree
from judge.sandbox.supervisor.watch import Run

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_REQUESTS, _REPLIES = 0, 1


def main(mode: str, temporary: str) -> NoReturn:
    # Programs inherit whatever is blocked or ignored here.
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTERM, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    scratch = os.path.join(os.path.realpath(temporary), f"judge-{os.urandom(6).hex()}")
    try:
        os.mkdir(scratch, 0o700)
    except OSError as error:
        _fail({"fault": f"no folder can be made in {temporary} ({error.strerror})"})
    if mode == "isolated":
        from judge.sandbox.supervisor import jail

        try:
            jail.enter_namespaces()
        except OSError as error:
            os.rmdir(scratch)
            _fail({"refusal": f"the kernel refuses user namespaces ({error.strerror})"})
    tree = PsTree if mode == "portable" else ProcTree
    tree.adopt_orphans()
    descendants = tree()
    if inner := os.fork():
        _clean_up_after(inner, descendants, scratch, isolated=mode == "isolated")
    os.setsid()
    tree.adopt_orphans()
    with suppress(BrokenPipeError):
        _serve(mode, tree(), scratch)
    os._exit(0)


def _fail(first_message: dict[str, str]) -> NoReturn:
    wire.send(_REPLIES, first_message)
    os._exit(1)


def _clean_up_after(inner: int, tree: ProcessTree, scratch: str, isolated: bool) -> NoReturn:
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    while os.WIFSTOPPED(os.waitpid(inner, os.WUNTRACED)[1]):
        os.kill(inner, signal.SIGCONT)
    if not isolated:  # a PID namespace dies with its first process
        tree.kill_all(lambda pid: os.wait4(pid, 0))
    folders.remove(scratch)
    os._exit(0)


def _serve(mode: str, tree: ProcessTree, scratch: str) -> None:
    wakeups, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    if mode == "isolated":
        from judge.sandbox.supervisor import jail

        try:
            jail.prepare(scratch)
        except OSError as error:
            _fail({"refusal": f"the kernel refuses a private file system ({error.strerror})"})
    launchers = Launchers(mode, tree, scratch)
    wire.send(_REPLIES, {"scratch": os.fsencode(scratch)})
    while (request := wire.receive(_REQUESTS)) is not None:
        if not request:  # a stop that came after its run had ended
            continue
        command: Any = SimpleNamespace(**request)
        run = Run(command, tree, f"{scratch}/run", f"{scratch}/stderr", mode == "isolated")
        wire.send(_REPLIES, run.perform(launchers, wakeups, _REQUESTS))
