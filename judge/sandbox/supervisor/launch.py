"""Ways to start a program as our own child, held back until its limits are set."""

from __future__ import annotations

import math
import os
import resource
import signal

from judge.sandbox.supervisor.processes import kill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from judge.model.execution import Command
    from judge.sandbox.supervisor.processes import Family

# A process's peak memory starts at the size of the one that forked it, so programs are forked
# by this shell and not by Python. For each line on its input it forks a child and a grandchild,
# which report their ids. We kill the child and so adopt the grandchild, which then becomes the
# command that it reads. Background jobs would do too, but they ignore SIGINT for good.
_NURSERY = """nl='
'
while read -r slot; do
  (
    cd -P /proc/self && echo "${PWD##*/}"
    (cd -P /proc/self && echo "${PWD##*/}" && IFS= read -r line <&"$slot" && eval "$line")
    echo
  )
  echo
done"""
_SLOTS = (3, 4)  # the next grandchild waits on the other, so it can't take this one's command
GREETING = b"."


class Streams:
    """The paths that a run starts with."""

    def __init__(self, stdin: str, stdout: str, stderr: str, folder: str) -> None:
        self.stdin, self.stdout, self.stderr, self.folder = stdin, stdout, stderr, folder


def resource_limits(command: Command) -> list[tuple[int, tuple[int, int]]]:
    """The stack's size, and backstops for what the supervisor watches more closely."""
    largest_file = max(command.output_bytes, command.stderr_bytes, command.folder_bytes) + 1
    wanted = {
        resource.RLIMIT_STACK: command.stack_bytes,
        resource.RLIMIT_CPU: math.ceil(command.cpu_seconds) + 1,
        resource.RLIMIT_FSIZE: largest_file,
        resource.RLIMIT_CORE: 0,
    }
    limits = []
    for kind, value in wanted.items():
        ceiling = resource.getrlimit(kind)[1]
        soft = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        # Solutions often raise their own stack limit, and fail if they can't.
        limits.append((kind, (soft, ceiling if kind == resource.RLIMIT_STACK else soft)))
    return limits


def _quoted(word: str) -> str:
    return "'" + word.replace("'", "'\\''").replace("\n", "'\"$nl\"'") + "'"


def _shell_line(command: Command, streams: Streams) -> bytes:
    variables = command.env | {"TMPDIR": streams.folder}
    steps = [
        f"exec 3<&- 4<&- 2>>{_quoted(streams.stderr)}",
        f"exec <{_quoted(streams.stdin)} >>{_quoted(streams.stdout)}",
        f"cd {_quoted(streams.folder)}",
        "export " + " ".join(_quoted(f"{name}={value}") for name, value in variables.items()),
        *([f"printf {GREETING.decode()}"] if command.piped else []),
        "exec " + " ".join(map(_quoted, command.argv)),
    ]
    return os.fsencode("&&".join(steps)) + b"\n"


def fork(child: Callable[[], object], report: int = 2) -> int:
    """Runs `child`, which should exec or exit, in a new process with default signal handling."""
    if pid := os.fork():
        return pid
    try:
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGCHLD, signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(number, signal.SIG_DFL)
        child()
    except BaseException as error:
        os.write(report, str(getattr(error, "strerror", None) or error).encode() + b"\n")
    finally:
        os._exit(127)


class Nursery:
    """One shell that forks programs. `confine` runs in its process before the shell does."""

    def __init__(self, confine: Callable[[], None] | None = None) -> None:
        import fcntl

        orders, reports, *slots = (os.pipe() for _ in range(2 + len(_SLOTS)))
        theirs = {0: orders[0], 1: reports[1]} | {
            n: s[0] for n, s in zip(_SLOTS, slots, strict=True)
        }

        def become_shell() -> None:
            if confine:
                confine()
            theirs[2] = os.open(os.devnull, os.O_WRONLY)
            # Moved out of the way first, as a pipe may lie on another's number.
            moved = {n: fcntl.fcntl(fd, fcntl.F_DUPFD_CLOEXEC, 20) for n, fd in theirs.items()}
            for number, descriptor in moved.items():
                os.dup2(descriptor, number)
            os.execv("/bin/sh", ["sh", "-c", _NURSERY])

        self.pid = fork(become_shell, reports[1])
        for descriptor in theirs.values():
            os.close(descriptor)
        self._orders = orders[1]
        self._reports = os.fdopen(reports[0], "rb")
        self._slots = [slot[1] for slot in slots]
        self._turn = 0
        self.order()

    def order(self) -> None:
        """Has the next process forked, ready for `adopt`."""
        self._turn = 1 - self._turn
        os.write(self._orders, b"%d\n" % _SLOTS[self._turn])

    def adopt(self) -> int:
        parent, pid = self._next_id(), self._next_id()
        kill(parent)
        self._reports.readline()  # the shell has buried the parent, so the process is ours
        try:
            os.setpgid(pid, pid)
        except ProcessLookupError:
            raise OSError(0, "the launching shell was killed") from None
        return pid

    def _next_id(self) -> int:
        line = self._reports.readline().strip()
        if not line.isdigit():
            raise OSError(0, line.decode(errors="replace") or "the launching shell was killed")
        return int(line)

    def release(self, line: bytes) -> None:
        while line:
            line = line[os.write(self._slots[self._turn], line) :]

    def end_shell(self) -> None:
        if self.pid:
            kill(self.pid)
            os.waitpid(self.pid, 0)
            self.pid = 0

    def close(self) -> None:
        self.end_shell()
        self._reports.close()
        for descriptor in (self._orders, *self._slots):
            os.close(descriptor)


class Launchers:
    """Chooses how each command starts."""

    def __init__(self, mode: str, family: Family, scratch: str) -> None:
        self._mode, self._family, self._scratch = mode, family, scratch
        self._nursery = self._new_nursery() if mode == "linux" else None

    def _new_nursery(self) -> Nursery:
        nursery = Nursery()
        self._family.helpers = {nursery.pid}
        return nursery

    def start(self, command: Command, streams: Streams) -> int:
        if self._mode == "isolated":
            return self._start_isolated(command, streams)
        if command.warm or not self._nursery:
            return _start_forked(command, streams)
        try:
            pid = self._nursery.adopt()
        except OSError:  # an earlier program killed the shell
            self._nursery.close()
            self._family.sweep(lambda pid: os.waitpid(pid, 0))
            self._nursery = self._new_nursery()
            pid = self._nursery.adopt()
        _restrain(pid, command)
        self._nursery.release(_shell_line(command, streams))
        try:
            self._nursery.order()
        except BrokenPipeError:  # the next `adopt` finds out
            return pid
        return pid

    def _start_isolated(self, command: Command, streams: Streams) -> int:
        from judge.sandbox.supervisor import jail

        nursery = Nursery(lambda: jail.confine(self._scratch, command, streams))
        try:
            pid = nursery.adopt()
            nursery.end_shell()  # nothing that the program could take over stays in its jail
            _restrain(pid, command)
            nursery.release(_shell_line(command, jail.INSIDE))
        finally:
            nursery.close()
        return pid


def _restrain(pid: int, command: Command) -> None:
    for kind, limits in resource_limits(command):
        resource.prlimit(pid, kind, limits)
    if command.traced:
        from judge.sandbox.supervisor import libc

        libc.trace(pid)


def _start_forked(command: Command, streams: Streams) -> int:
    """Forks this interpreter: for a warm run, or where there is no subreaper."""
    if command.warm:
        from judge.sandbox.supervisor import warm

        script = warm.load(command.argv)
    failures, report = os.pipe()

    def child() -> None:
        os.setpgid(0, 0)
        appending = os.O_WRONLY | os.O_APPEND
        os.dup2(os.open(streams.stdin, os.O_RDONLY), 0)
        os.dup2(os.open(streams.stdout, appending), 1)
        os.dup2(os.open(streams.stderr, appending), 2)
        os.chdir(streams.folder)
        os.environ.update(command.env, TMPDIR=streams.folder)
        for kind, limits in resource_limits(command):
            try:
                resource.setrlimit(kind, limits)
            except (ValueError, OSError):  # macOS refuses some stack sizes
                continue
        if command.piped:
            os.write(1, GREETING)
        if command.warm:
            os.closerange(3, 64)
            warm.run(script, command.argv)
        os.execv(command.argv[0], list(command.argv))

    pid = fork(child, report)
    os.close(report)
    failure = os.read(failures, 1000)
    os.close(failures)
    if failure:
        os.waitpid(pid, 0)
        raise OSError(0, f"{command.argv[0]}: {failure.decode(errors='replace').strip()}")
    return pid
