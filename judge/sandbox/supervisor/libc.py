"""The Linux calls that the standard library lacks."""

import ctypes
import os

_LIBC = ctypes.CDLL(None, use_errno=True)
_PR_SET_CHILD_SUBREAPER = 36
_PTRACE_CONT = 7
_PTRACE_SEIZE = 0x4206


def call(name: str, *arguments: int | str | bytes | None) -> None:
    converted = [
        ctypes.c_long(a) if isinstance(a, int) else os.fsencode(a) if isinstance(a, str) else a
        for a in arguments
    ]
    if getattr(_LIBC, name)(*converted) == -1:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")


def prctl(option: int, first: int = 0, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def become_subreaper() -> None:
    prctl(_PR_SET_CHILD_SUBREAPER, 1)


def trace(pid: int) -> None:
    """Makes the process stop at each signal, unless tracing is forbidden."""
    _LIBC.ptrace(_PTRACE_SEIZE, pid, None, None)


def resume(pid: int, signal_number: int) -> None:
    _LIBC.ptrace(_PTRACE_CONT, pid, None, ctypes.c_long(signal_number))
