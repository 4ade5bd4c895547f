"""Working folders: making them, and measuring and removing what a program left there."""

import os
import stat

_MAX_ENTRIES = 20_000
_NEARLY_NOTHING = 64 << 10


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
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < _NEARLY_NOTHING


def make(path: str) -> None:
    """A new empty folder. Renaming a spare one costs a fifth of making and removing one."""
    try:
        os.rename(_spare_beside(path), path)
    except FileNotFoundError:
        os.mkdir(path, 0o700)


def retire(path: str) -> None:
    """Removes the folder, or keeps it as the spare if the program left it as it was."""
    try:
        if os.lstat(path).st_mode == stat.S_IFDIR | 0o700 and not os.listdir(path):
            os.rename(path, _spare_beside(path))
            return
    except FileNotFoundError:
        return
    remove(path)


def _spare_beside(path: str) -> str:
    return f"{path.rpartition('/')[0]}/spare"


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
    """Unlike shutil.rmtree, copes with any depth and with folders that the program locked."""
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
