"""One run from start to finish: watching its limits, and adding up what it used."""

from __future__ import annotations

import os
import select
import signal
import stat
import sys
import time

from judge.sandbox.supervisor import folders
from judge.sandbox.supervisor.folders import RunPaths
from judge.sandbox.supervisor.launch import stack_ceiling
from judge.sandbox.supervisor.processes import is_zombie, kill

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.model.execution import Command, Stop
    from judge.sandbox.supervisor.launch import Launchers
    from judge.sandbox.supervisor.processes import ProcessTree

_STDERR_KEPT = 12 << 10  # from each end
_SAMPLES_PER_FOLDER_CHECK = 10
_MAX_EXCUSED = 10  # times the wall limit
_DUMP_SECONDS = 0.2
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def _create(path: str, reuse: bool) -> int:
    """Opens an empty file. An old one is not truncated, as ext4 would then flush it on closing."""
    try:
        status = os.lstat(path)
        if not reuse or status.st_size or status.st_mode != stat.S_IFREG | 0o600:
            os.unlink(path)
    except FileNotFoundError:
        pass
    return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)


class Run:
    def __init__(
        self, command: Command, tree: ProcessTree, folder: str, stderr: str, isolated: bool
    ) -> None:
        self._command, self._tree, self._isolated = command, tree, isolated
        self._paths = RunPaths(command.stdin, command.stdout, stderr, command.folder or folder)
        self._files: dict[str, int] = {}
        self._pid = 0
        self._status: int | None = None
        self._unstarted = False
        self._cpu = self._cpu_wait = self._runnable = 0.0
        self._memory = self._stack = self._samples = 0

    def perform(self, launchers: Launchers, wakeups: int, requests: int) -> dict[str, object]:
        """Runs the command, and returns the fields of an Execution."""
        command, paths = self._command, self._paths
        try:
            if not command.folder:
                folders.make(paths.folder)
            # Even an empty file has attributes and times, which could carry a message.
            self._files["stderr"] = _create(paths.stderr, reuse=not self._isolated)
            if not command.piped:
                self._files["stdout"] = _create(paths.stdout, reuse=not self._isolated)
            self._pid = launchers.start(command, paths, self._prepare_folder)
            started = time.monotonic()
            self._tree.begin(self._pid)
            try:
                stop = self._watch(started, wakeups, requests)
                wall = time.monotonic() - started
                if stop == "memory":
                    self._dump_calls()
            finally:
                self._end()
            if not command.piped:
                os.fchmod(self._files["stdout"], 0o600)  # the program may have locked it
            if not self._copy_out():
                stop = stop or "output"
            return self._measurements(stop, wall)
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            return {"fault": f"{error.strerror}{where}"}
        finally:
            for descriptor in self._files.values():
                os.close(descriptor)
            if not command.folder:
                folders.retire(paths.folder)

    def _prepare_folder(self, path: str) -> None:
        command = self._command
        for target in command.files_out.values():  # an earlier run's copy must not be found
            folders.remove(target)
        if command.files_in or command.files_out:
            # An isolated run's folder lasts beyond the run only while it is held open.
            self._files["folder"] = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
            folders.copy_in(self._files["folder"], command.files_in)

    def _copy_out(self) -> bool:
        wanted, limit = self._command.files_out, self._command.output_bytes
        return not wanted or folders.copy_out(self._files["folder"], wanted, limit)

    def _watch(self, started: float, wakeups: int, requests: int) -> Stop:
        sampled, due = started, started + self._tree.interval
        while True:
            ready = select.select([wakeups, requests], [], [], max(0, due - time.monotonic()))[0]
            if wakeups in ready:
                os.read(wakeups, 4096)
                self._collect()
                if not hasattr(os, "waitid") and select.select([wakeups], [], [], 0)[0]:
                    os.read(wakeups, 4096)  # that was `ps`; the next sample's wakes us again
                if self._status is not None:
                    return ""
            if requests in ready:  # a stop, or the judge has gone
                return "cancelled"
            if (now := time.monotonic()) >= due:
                self._tree.sample()
                self._runnable += now - sampled if self._tree.runnable else 0
                sampled = now
                if stop := self._limit_passed(now - started):
                    return stop
                for orphan in self._tree.ended_orphans():
                    self._reap(orphan, os.WNOHANG)
                due = time.monotonic() + self._tree.interval

    def _limit_passed(self, wall: float) -> Stop:
        command, tree = self._command, self._tree
        self._samples += 1
        cpu = self._cpu + tree.cpu_seconds + tree.unreported_seconds
        self._cpu_wait = max(0, self._runnable - cpu)
        if max(tree.memory_bytes, self._memory) > command.memory_bytes:
            return "memory"
        if stop := self._written_too_much(self._samples % _SAMPLES_PER_FOLDER_CHECK == 0):
            return stop
        if tree.count > command.processes:
            return "processes"
        if cpu > command.cpu_seconds:
            return "cpu"
        excused = self._cpu_wait if command.excuse_cpu_wait else 0
        if excused > command.wall_seconds * _MAX_EXCUSED:
            raise OSError(0, f"the machine is too busy; it waited {excused:.0f} s for a core")
        return "wall" if wall - excused > command.wall_seconds else ""

    def _size(self, stream: str) -> int:
        return os.fstat(self._files[stream]).st_size if stream in self._files else 0

    def _written_too_much(self, check_folder: bool) -> Stop:
        stderr = self._size("stderr")
        printed = self._size("stdout") + (stderr if self._command.stderr_is_output else 0)
        filed = (folders.size_in(self._files["folder"], name) for name in self._command.files_out)
        if max(printed, *filed, 0) > self._command.output_bytes:
            return "output"
        if stderr > self._command.stderr_bytes:
            return "stderr"
        if check_folder and folders.exceeds(self._paths.folder, self._command.folder_bytes):
            return "files"
        return ""

    def _collect(self) -> None:
        """Reaps the main process if it has ended or stopped."""
        if not hasattr(os, "waitid"):
            if not (ended := is_zombie(self._pid)):
                return
        elif peek := os.waitid(os.P_PID, self._pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            ended = peek.si_code in (os.CLD_EXITED, os.CLD_KILLED, os.CLD_DUMPED)
            if peek.si_code == os.CLD_EXITED and peek.si_status:
                self._unstarted = not self._command.warm and self._tree.never_started(self._pid)
        else:
            return
        if ended:  # once it is reaped, its id may name somebody else's group
            kill(-self._pid)
        self._reap(self._pid, os.WNOHANG)

    def _reap(self, pid: int, options: int = 0) -> None:
        found, status, usage = os.wait4(pid, options)
        if not found:
            return
        if os.WIFSTOPPED(status):  # only a traced process reports its stops
            from judge.sandbox.supervisor import libc

            if os.WSTOPSIG(status) == signal.SIGSEGV:
                self._stack = max(self._stack, self._tree.stack_bytes())
            libc.resume(pid, 0 if status >> 16 else os.WSTOPSIG(status))
            return
        self._cpu += usage.ru_utime + usage.ru_stime
        self._memory = max(self._memory, usage.ru_maxrss * _MAXRSS_UNIT)
        if pid == self._pid:
            self._status = status

    def _dump_calls(self) -> None:
        """Sends SIGABRT: Python and Go then print their calls, which shows an endless recursion."""
        self._stack = self._tree.stack_bytes()
        kill(self._pid, signal.SIGABRT)
        deadline = time.monotonic() + _DUMP_SECONDS
        while self._status is None and time.monotonic() < deadline:
            time.sleep(0.002)
            self._collect()

    def _end(self) -> None:
        if self._status is None:
            kill(-self._pid)
            kill(self._pid)
        while self._status is None:
            self._reap(self._pid)
        self._tree.kill_all(self._reap)

    def _measurements(self, stop: Stop, wall: float) -> dict[str, object]:
        assert self._status is not None
        stderr = self._stderr()
        if self._unstarted:
            reason = stderr.decode(errors="replace").strip().rpartition(": ")[2]
            return {"fault": f"{self._command.argv[0]} can't be started: {reason}"}
        exit_code = os.waitstatus_to_exitcode(self._status)
        stop = stop or self._written_too_much(check_folder=exit_code != 0)
        return {
            "exit_code": exit_code,
            "cpu_seconds": self._cpu + self._tree.unreported_seconds,
            "wall_seconds": wall,
            "cpu_wait_seconds": self._cpu_wait,
            "memory_bytes": max(self._memory, self._tree.memory_bytes),
            "stack_bytes": self._stack,
            "stack_ceiling": stack_ceiling(self._command.stack_bytes) if exit_code else 0,
            "stderr": stderr,
            "stop": stop or ("files" if exit_code == -signal.SIGXFSZ else ""),
            "disk_full": folders.disk_is_full(self._command.folder or self._paths.stderr),
        }

    def _stderr(self) -> bytes:
        descriptor, size = self._files["stderr"], self._size("stderr")
        if size <= 2 * _STDERR_KEPT:
            return os.pread(descriptor, size, 0) if size else b""
        end = os.pread(descriptor, _STDERR_KEPT, size - _STDERR_KEPT)
        return os.pread(descriptor, _STDERR_KEPT, 0) + b"\n[...]\n" + end
