"""A system-call filter for what namespaces leave open."""

import ctypes
import errno
import os
import struct
from functools import cache

from judge.sandbox.supervisor import libc

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}  # column, audit id
_REFUSED = {  # numbers on x86_64 and aarch64
    # The user's keyrings hold secrets.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # Memory that is neither resident nor in the size-limited folder.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    # Large parts of the kernel that no solution needs; io_uring also gets round this filter.
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "syslog": (103, 116),
    "ptrace": (101, 117),
    # It reserves disk beyond the limit on a file's size.
    "fallocate": (285, 47),
}
# Allowed only with these first arguments.
_RESTRICTED = (
    ((41, 198), (1, 2, 10)),  # socket: Unix, IPv4 and IPv6, which the namespace confines
    ((302, 261), (0,)),  # prlimit64: on itself, not on the supervisor
)
# A lease on the input would make other runs wait for it.
_FCNTL, _F_SETLEASE = (72, 25), 1024

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT, _SECOND_ARGUMENT = 0, 4, 16, 24
_ALLOW, _REFUSE = 0x7FFF0000, 0x00050000 | errno.EOPNOTSUPP
_X32_CALLS = 0x40000000
_PR_SET_SECCOMP, _MODE_FILTER = 22, 2


def _step(operation: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_true, skip_if_false, value)


@cache
def program() -> bytes:
    machine = os.uname().machine
    if machine not in _ARCHITECTURES:
        raise OSError(0, f"no system-call filter is known for {machine}")
    column, audit_id = _ARCHITECTURES[machine]
    allow, refuse = _step(_RETURN, _ALLOW), _step(_RETURN, _REFUSE)
    steps = [_step(_LOAD, _ARCHITECTURE), _step(_JUMP_IF_EQUAL, audit_id, 1), refuse]
    steps += [_step(_LOAD, _NUMBER), _step(_JUMP_IF_AT_LEAST, _X32_CALLS, 0, 1), refuse]
    for numbers in _REFUSED.values():
        steps += [_step(_JUMP_IF_EQUAL, numbers[column], 0, 1), refuse]
    for numbers, values in _RESTRICTED:
        checks = [_step(_LOAD, _FIRST_ARGUMENT)]
        for value in values:
            checks += [_step(_JUMP_IF_EQUAL, value, 0, 1), allow]
        steps += [_step(_JUMP_IF_EQUAL, numbers[column], 0, len(checks) + 1), *checks, refuse]
    steps += [_step(_JUMP_IF_EQUAL, _FCNTL[column], 0, 3), _step(_LOAD, _SECOND_ARGUMENT)]
    steps += [_step(_JUMP_IF_EQUAL, _F_SETLEASE, 0, 1), refuse]
    return b"".join([*steps, allow])


def install() -> None:
    steps = ctypes.create_string_buffer(program())
    header = struct.pack("HP", len(program()) // 8, ctypes.addressof(steps))
    libc.prctl(_PR_SET_SECCOMP, _MODE_FILTER, header)
