"""Isolation with what Linux gives an ordinary user.

The supervisor lives in its own user, PID and network namespaces, as their first process, which
no process inside can signal. Each run then gets its own mounts and IPC: an empty read-only root
that shows only the system's programs and what the command names. It keeps no capabilities, and
a process in a changed root can't make a user namespace to win them back.
"""

from __future__ import annotations

import os
import struct

from judge.sandbox.supervisor import libc, seccomp
from judge.sandbox.supervisor.folders import RunPaths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.model.execution import Command

INSIDE = RunPaths("/run/stdin", "/run/stdout", "/run/stderr", "/run/own/work")

_NEWNS, _NEWUTS, _NEWIPC = 0x20000, 0x4000000, 0x8000000
_NEWUSER, _NEWPID, _NEWNET = 0x10000000, 0x20000000, 0x40000000
_MS_NOSUID, _MS_NODEV, _MS_NOEXEC, _MS_BIND, _MS_REC, _MS_PRIVATE = 2, 4, 8, 0x1000, 0x4000, 1 << 18
_SYS_MOUNT_SETATTR, _AT_FDCWD, _AT_RECURSIVE, _ATTR_RDONLY = 442, -100, 0x8000, 1
_PR_SET_PDEATHSIG, _PR_SET_SECUREBITS, _PR_SET_NO_NEW_PRIVS = 1, 28, 38
_ROOT_GAINS_NOTHING_AT_EXEC = 0b11
_MAX_FILES = 20_000

_SYSTEM = (
    *("/bin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *(f"/usr/{name}" for name in ("bin", "lib", "lib32", "lib64", "libexec", "include", "share")),
    *(f"/usr/local/{name}" for name in ("bin", "lib", "lib64", "libexec", "include")),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/crypto-policies"),
    *(f"/dev/{name}" for name in ("null", "zero", "random", "urandom")),
    "/sys/devices/system/cpu",
    "/proc",
)
_LINKS = {
    "/dev/fd": "/proc/self/fd",
    "/dev/stdin": "/proc/self/fd/0",
    "/dev/stdout": "/proc/self/fd/1",
    "/dev/stderr": "/proc/self/fd/2",
    "/dev/shm": "/tmp",
}


def enter_namespaces() -> None:
    """Enters new namespaces. The next child is the first process of the PID namespace."""
    user, group = os.geteuid(), os.getegid()
    libc.call("unshare", _NEWUSER | _NEWPID | _NEWNET | _NEWUTS)
    maps = {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}
    for name, text in maps.items():
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)


def prepare(scratch: str) -> None:
    """Sets up what all runs share, and raises OSError if the kernel lacks something."""
    seccomp.program()
    libc.prctl(_PR_SET_PDEATHSIG, 9)
    libc.call("unshare", _NEWNS)
    libc.call("mount", None, "/", None, _MS_REC | _MS_PRIVATE, None)
    libc.call("mount", "proc", "/proc", "proc", _MS_NOSUID | _MS_NODEV | _MS_NOEXEC, None)
    _mount_tmpfs(f"{scratch}/root")
    _set_read_only(f"{scratch}/root", True)


def confine(scratch: str, command: Command, paths: RunPaths) -> None:
    """Locks the calling process in. `paths` appear at the paths in INSIDE."""
    root = f"{scratch}/root"
    libc.call("unshare", _NEWNS | _NEWIPC)
    _mount_tmpfs(root)
    writable = _add_own_space(root, command, paths)
    _add_readable(root, command)
    _bind(paths.stdin, root + INSIDE.stdin)
    _set_read_only(root, True)
    for path in writable:
        _set_read_only(root + path, False)
    os.chroot(root)
    os.chdir("/")
    libc.prctl(_PR_SET_SECUREBITS, _ROOT_GAINS_NOTHING_AT_EXEC)
    libc.prctl(_PR_SET_NO_NEW_PRIVS, 1)
    seccomp.install()


def _add_own_space(root: str, command: Command, paths: RunPaths) -> list[str]:
    """Mounts the working folder and /tmp, under one size limit. Returns the writable paths."""
    own = root + os.path.dirname(INSIDE.folder)
    _mount_tmpfs(own, command.folder_bytes)
    os.mkdir(f"{own}/tmp")
    os.mkdir(root + INSIDE.folder)
    sources = {
        "/tmp": f"{own}/tmp",
        INSIDE.folder: command.folder or root + INSIDE.folder,
        INSIDE.stdout: paths.stdout,
        INSIDE.stderr: paths.stderr,
    }
    for inside, source in sources.items():
        _bind(source, root + inside)
    return list(sources)


def _add_readable(root: str, command: Command) -> None:
    java_settings = [f"/etc/{name}" for name in os.listdir("/etc") if name.startswith("java")]
    shown: list[str] = []
    for path in (*_SYSTEM, *java_settings, *command.readable):
        if os.path.dirname(path) == "/" and os.path.islink(path):
            os.symlink(os.readlink(path), root + path)
        elif os.path.exists(path) and not f"{path}/".startswith(tuple(shown)):
            _bind(path, root + path)
            shown.append(f"{path}/")
    for link, target in _LINKS.items():
        os.symlink(target, root + link)
    for path in command.hidden:
        if not f"{path}/".startswith(tuple(shown)):
            continue
        if os.path.isdir(root + path):
            _mount_tmpfs(root + path)
        elif os.path.exists(root + path):
            _bind(os.devnull, root + path)


def _mount_tmpfs(path: str, size: int = 1 << 20) -> None:
    os.makedirs(path, exist_ok=True)
    options = f"size={size},nr_inodes={_MAX_FILES},mode=755"
    libc.call("mount", "tmpfs", path, "tmpfs", _MS_NOSUID | _MS_NODEV, options)


def _bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    elif not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.mknod(target)
    libc.call("mount", source, target, None, _MS_BIND | _MS_REC, None)


def _set_read_only(path: str, read_only: bool) -> None:
    """Makes `path` and all mounts below it read-only, or makes that one mount writable."""
    to_set, to_clear = (_ATTR_RDONLY, 0) if read_only else (0, _ATTR_RDONLY)
    attributes = struct.pack("QQQQ", to_set, to_clear, 0, 0)
    flags = _AT_RECURSIVE if read_only else 0
    libc.call("syscall", _SYS_MOUNT_SETATTR, _AT_FDCWD, path, flags, attributes, len(attributes))
