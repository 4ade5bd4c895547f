"""Finding, measuring and killing all the processes of a run."""

from __future__ import annotations

import os
import signal
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PAGE = os.sysconf("SC_PAGE_SIZE")
_TICK = 1 / os.sysconf("SC_CLK_TCK")
# Fields of /proc/PID/stat, counted from the one after the name.
_PARENT, _FLAGS, _TIMES, _RESIDENT, _STACK_TOP, _IGNORED = 1, 6, slice(11, 15), 21, 25, 30
_THREADS = 17
_FORKED_WITHOUT_EXEC = 0x40
_EXIT_SIGNAL, _OF_A_THREAD = 35, b"-1"
_LOAD = "/proc/loadavg"  # ends with the newest process id
_MAX_NEW_IDS = 12
_STALE_SECONDS = 1.0


def kill(pid: int, signal_number: int = signal.SIGKILL) -> None:
    """Signals a process or, for a negative id, a group. It may have gone already."""
    try:
        os.kill(pid, signal_number)
    except (ProcessLookupError, PermissionError):
        return


class ProcessTree:
    """The processes of the current run. What a system can't measure stays at zero."""

    interval = 0.01  # seconds between samples

    def __init__(self) -> None:
        self.spare_shells: set[int] = set()  # our own children that belong to no run
        self.begin(0)

    @staticmethod
    def adopt_orphans() -> None:
        """Makes this process the parent of whatever its descendants abandon, if it can."""

    def begin(self, leader: int) -> None:
        self.leader = leader
        self.count = 0
        self.cpu_seconds = 0.0  # of those still here, and the children that they waited for
        self.unreported_seconds = 0.0  # of those that ended with nobody to wait for them
        self.runnable = False  # a thread is on a core, or waiting for one
        self.memory_bytes = 0

    def sample(self) -> None:
        raise NotImplementedError

    def kill_all(self, reap: Callable[[int], object]) -> None:
        """Kills every process of the run, and calls `reap` for each that is our child."""
        raise NotImplementedError

    def ended_orphans(self) -> list[int]:
        """Adopted processes that were dead at the last sample, each named once."""
        return []

    def stack_bytes(self) -> int:
        return 0

    def never_started(self, pid: int) -> bool:
        """Whether this ended process is still the launcher's shell."""
        return False


def _read(path: str) -> bytes:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            return os.read(descriptor, 4096)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def _stat(pid: int) -> list[bytes]:
    return _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()


def _kib_field(path: str, name: bytes) -> int:
    words = _read(path).partition(b"\n" + name)[2].split(None, 1)
    return int(words[0]) << 10 if words else 0


def _threads(pid: int) -> list[str]:
    try:
        return os.listdir(f"/proc/{pid}/task")
    except OSError:
        return []


def _live_thread(pid: int, fields: list[bytes]) -> tuple[int, list[bytes]]:
    """Finds a thread that shows the process's memory, also after its main thread has exited."""
    for thread in map(int, _threads(pid) if fields[0] == b"Z" else ()):
        if (theirs := _stat(thread)) and theirs[0] != b"Z":
            return thread, theirs
    return pid, fields


class ProcTree(ProcessTree):
    """Linux: all our descendants, which can't get away from a subreaper."""

    def __init__(self) -> None:
        super().__init__()
        self._foreign: set[str] = set()
        self._listed = 0.0
        # Some containers put a file with stale figures in its place.
        real = os.path.exists(_LOAD) and os.stat(_LOAD).st_dev == os.stat("/proc/self").st_dev
        self._load = os.open(_LOAD, os.O_RDONLY) if real else None
        self._last_killed = self._newest = self._newest_id()

    def _newest_id(self) -> int:
        return int(os.pread(self._load, 100, 0).split()[-1]) if self._load else 0

    @staticmethod
    def adopt_orphans() -> None:
        from judge.sandbox.supervisor import libc

        libc.become_subreaper()

    def begin(self, leader: int) -> None:
        super().begin(leader)
        self._members: dict[int, list[bytes]] = {}
        self._last_shared = 0

    def _candidates(self) -> set[str]:
        """Names in /proc that include every process of the run."""
        # Ids are given out in order, so usually just a few can be new since the last run.
        self._newest = self._newest_id()
        if self._last_killed and 0 <= self._newest - self._last_killed <= _MAX_NEW_IDS:
            return set(map(str, (self.leader, *range(self._last_killed + 1, self._newest + 1))))
        names = set(os.listdir("/proc"))
        now = time.monotonic()
        # After a pause, an id may have passed to a new process unseen.
        self._foreign &= names if now - self._listed < _STALE_SECONDS else set()
        self._foreign.discard(str(self.leader))
        self._listed = now
        return names - self._foreign

    def _scan(self) -> dict[int, list[bytes]]:
        """Our descendants, parents first. Other processes are looked at only once."""
        children: dict[int, list[tuple[int, list[bytes]]]] = {}
        for name in sorted(self._candidates(), key=lambda name: (len(name), name)):
            if not name.isdigit() or int(name) in self.spare_shells:
                self._foreign.add(name)
            elif (fields := _stat(int(name))) and fields[_EXIT_SIGNAL] != _OF_A_THREAD:
                children.setdefault(int(fields[_PARENT]), []).append((int(name), fields))
        members = children.pop(os.getpid(), [])
        for pid, _ in members:  # grows as we go
            members.extend(children.pop(pid, ()))
        # A process is surely foreign only if its parent is: a parent of ours may have just ended.
        for parent, batch in children.items():
            if parent == 0 or str(parent) in self._foreign:
                self._foreign.update(str(pid) for pid, _ in batch)
        return dict(members)

    def sample(self) -> None:
        before, members = self._members, self._scan()
        for pid in before.keys() - members.keys():
            parent = before.get(int(before[pid][_PARENT]))
            if parent and int(parent[_IGNORED]) >> (signal.SIGCHLD - 1) & 1:
                self.unreported_seconds += sum(map(int, before[pid][_TIMES])) * _TICK
        self._members = members
        self.count = len(members)
        self.cpu_seconds = _TICK * sum(int(n) for f in members.values() for n in f[_TIMES])
        self.runnable = any(fields[0] == b"R" for fields in members.values()) or any(
            _stat(int(thread))[:1] == [b"R"]
            for pid, fields in members.items()
            if int(fields[_THREADS]) > 1
            for thread in _threads(pid)
        )
        live = dict(_live_thread(pid, fields) for pid, fields in members.items())
        resident = [int(fields[_RESIDENT]) * _PAGE for fields in live.values()]
        self.memory_bytes = max(self.memory_bytes, max(resident, default=0))
        shared = 0
        if sum(resident) > self.memory_bytes:
            # Forked children share pages, which PSS counts once. A vfork child still doubles
            # its parent for a moment, so a figure has to hold for two samples.
            shared = sum(_kib_field(f"/proc/{pid}/smaps_rollup", b"Pss:") for pid in live)
            self.memory_bytes = max(self.memory_bytes, min(shared, self._last_shared))
        self._last_shared = shared

    def kill_all(self, reap: Callable[[int], object]) -> None:
        while members := self._scan():
            for pid in members:
                kill(pid)
            for pid, fields in members.items():
                if int(fields[_PARENT]) == os.getpid():
                    reap(pid)
        self._last_killed = self._newest

    def ended_orphans(self) -> list[int]:
        ended = [
            pid
            for pid, fields in self._members.items()
            if fields[0] == b"Z" and int(fields[_PARENT]) == os.getpid() and pid != self.leader
        ]
        for pid in ended:
            del self._members[pid]
        return ended

    def stack_bytes(self) -> int:
        mapped = _kib_field(f"/proc/{self.leader}/status", b"VmStk:")
        # One huge frame puts the stack pointer far below what is mapped.
        registers, fields = _read(f"/proc/{self.leader}/syscall").split(), _stat(self.leader)
        if len(registers) == 3 and fields and 0 < (depth := _depth(fields, registers)) < 1 << 36:
            return max(mapped, depth)
        return mapped

    def never_started(self, pid: int) -> bool:
        fields = _stat(pid)
        return bool(fields and int(fields[_FLAGS]) & _FORKED_WITHOUT_EXEC)


def _depth(fields: list[bytes], registers: list[bytes]) -> int:
    return int(fields[_STACK_TOP]) - int(registers[1], 16)


class PsTree(ProcessTree):
    """Any POSIX system: the leader's process group, as `ps` reports it."""

    interval = 0.05

    def sample(self) -> None:
        table = _ps("-A", "-o", "pgid=", "-o", "rss=", "-o", "time=", "-o", "state=")
        rows = [line.split() for line in table.splitlines()]
        rows = [row for row in rows if len(row) == 4 and row[0] == str(self.leader)]
        self.count = len(rows)
        self.cpu_seconds = sum(_seconds(row[2]) for row in rows)
        self.memory_bytes = max([self.memory_bytes, *(int(row[1]) << 10 for row in rows)])
        self.runnable = any(row[3].startswith("R") for row in rows)

    def kill_all(self, reap: Callable[[int], object]) -> None:
        """Does nothing. The group was killed while its leader still kept the id from reuse."""


def is_zombie(pid: int) -> bool:
    """Whether a child has ended, without reaping it. For systems that lack `os.waitid`."""
    return _ps("-o", "state=", "-p", str(pid)).strip()[:1] in ("Z", "")


def _ps(*arguments: str) -> str:
    import subprocess

    return subprocess.run(["/bin/ps", *arguments], capture_output=True, check=False).stdout.decode()


def _seconds(clock: str) -> float:
    parts = clock.replace(",", ".").rpartition("-")[2].split(":")
    return float(sum(float(part) * 60**place for place, part in enumerate(reversed(parts))))
