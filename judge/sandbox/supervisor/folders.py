"""Working folders: making them, copying files in and out, and removing what a program left."""

from __future__ import annotations

import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_MAX_ENTRIES = 20_000
_MIN_FREE_BYTES = 64 << 10


class RunPaths:
    """The files and the working folder that a run starts with."""

    def __init__(self, stdin: str, stdout: str, stderr: str, folder: str) -> None:
        self.stdin, self.stdout, self.stderr, self.folder = stdin, stdout, stderr, folder


def copy_in(folder: int, files: Mapping[str, str]) -> None:
    """Copies files into the open folder. `files` has the path of each by its name there."""
    for name, path in files.items():
        with open(path, "rb") as source:
            target = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600, dir_fd=folder)
            _copy(source.fileno(), target)


def copy_out(folder: int, files: Mapping[str, str], limit: int) -> bool:
    """Copies files out of the open folder, and returns whether all were within `limit` bytes.

    One that is missing, too large or not an ordinary file is left out. No link is followed.
    """
    within_limit = True
    for name, path in files.items():
        try:
            descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
        except OSError:
            continue
        try:
            status = os.fstat(descriptor)
            if status.st_size > limit:
                within_limit = False
            elif stat.S_ISREG(status.st_mode):
                _copy(descriptor, os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
        finally:
            os.close(descriptor)
    return within_limit


def size_in(folder: int, name: str) -> int:
    """The size of a file in the open folder, or 0 if there is none."""
    try:
        return os.stat(name, dir_fd=folder, follow_symlinks=False).st_size
    except OSError:
        return 0


def _copy(source: int, target: int) -> None:
    """Copies to `target` and closes it. Importing shutil would make every warm fork larger."""
    with open(target, "wb") as file:
        while block := os.read(source, 1 << 18):
            file.write(block)


def exceeds(folder: str, limit: int) -> bool:
    """Whether the folder holds more than `limit` bytes, or an absurd number of entries."""
    size = entries = 0
    waiting = [folder]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                for entry in listing:
                    size += entry.stat(follow_symlinks=False).st_blocks * 512
                    entries += 1
                    if size > limit or entries > _MAX_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except OSError:  # the program changes it as we look
            continue
    return False


def disk_is_full(folder: str) -> bool:
    disk = os.statvfs(folder)
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < _MIN_FREE_BYTES


def make(path: str) -> None:
    """Makes an empty folder, unless `retire` has kept it."""
    if not os.path.lexists(path):
        os.mkdir(path, 0o700)


def retire(path: str) -> None:
    """Removes the folder, or keeps it for the next run if the program left it as it was."""
    try:
        if os.lstat(path).st_mode != stat.S_IFDIR | 0o700 or os.listdir(path):
            remove(path)
    except FileNotFoundError:
        return


def remove(path: str) -> None:
    try:
        os.rmdir(path)
    except FileNotFoundError:
        return
    except NotADirectoryError:
        os.unlink(path)
    except OSError:
        _empty(path)
        os.rmdir(path)


def _empty(top: str) -> None:
    """Empties a folder. Unlike shutil.rmtree, it copes with any depth and with locked folders."""
    os.chmod(top, 0o700)
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, 0o700)
                waiting.append(f"{top}/{os.urandom(8).hex()}")
                os.rename(entry.path, waiting[-1])
            else:
                os.unlink(entry.path)
        if folder != top:
            os.rmdir(folder)
