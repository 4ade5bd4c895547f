"""One run of one process: what is asked of the sandbox, and what it measured."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from judge.model import EMPTY

# Why the sandbox ended a run, or which bound a finished run had passed.
Stop = Literal["", "cpu", "wall", "memory", "output", "stderr", "files", "processes", "cancelled"]


class Command(NamedTuple):
    """A program to run, with its limits. It holds plain values only, as they cross a pipe."""

    argv: tuple[str, ...]
    stdin: str
    stdout: str
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    stack_bytes: int
    output_bytes: int
    env: Mapping[str, str] = EMPTY
    stderr_bytes: int = 64 << 20
    stderr_is_output: bool = False  # `output_bytes` is for stdout and stderr together
    folder_bytes: int = 256 << 20
    processes: int = 128
    folder: str = ""  # a working folder to use and keep, instead of a new empty one
    # Paths by their names in the working folder: copied into it before the run, and out after.
    files_in: Mapping[str, str] = EMPTY
    files_out: Mapping[str, str] = EMPTY  # each at most `output_bytes`
    readable: tuple[str, ...] = ()  # under isolation
    hidden: tuple[str, ...] = ()  # under isolation, even inside a readable folder
    piped: bool = False  # stdin and stdout are FIFOs; one "ready" byte precedes the output
    warm: bool = False  # argv is a Python script, to be run in a fork of the supervisor
    excuse_cpu_wait: bool = False  # time spent waiting for a core is not wall time
    traced: bool = False  # measure the stack if the program crashes


class Execution(NamedTuple):
    """What was measured of one run. It has no verdict."""

    exit_code: int = 0  # negative for a signal
    cpu_seconds: float = 0.0
    wall_seconds: float = 0.0
    cpu_wait_seconds: float = 0.0  # spent waiting for a core
    memory_bytes: int = 0
    stack_bytes: int = 0  # measured at a stop for memory, or at a traced crash
    stack_ceiling: int = 0  # the machine's hard limit, where that is less than was asked for
    stderr: bytes = b""  # its start and its end
    stop: Stop = ""
    disk_full: bool = False
    fault: str = ""  # why the sandbox could not run it
