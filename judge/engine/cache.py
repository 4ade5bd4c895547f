"""The folder of finished builds, which any number of judges may share."""

import contextlib
import fcntl
import hashlib
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from judge.files.checks import file_version

_MAX_HASHED_BYTES = 16 << 20
_DAY = 86_400
_UNUSED_DAYS = 30


def signature(path: str | Path) -> str:
    """A text that changes when the file does. For a huge file, it is its size and time."""
    try:
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            if status.st_size > _MAX_HASHED_BYTES:
                return f"{status.st_mode} {status.st_size} {status.st_mtime_ns}"
            return f"{status.st_mode} {hashlib.file_digest(file, 'sha256').hexdigest()}"
    except OSError:
        return "unreadable"


class Entry:
    """One build. Its manifest is written last, and lists every file that the build rests on."""

    def __init__(self, builds: Path, key: str) -> None:
        self.key, self._folder = key, builds / key
        self._manifest = self._folder / "manifest.json"
        self.work = self._folder / "work"

    def facts(self) -> dict[str, str] | None:
        """What `commit` recorded, or None if the entry is missing, damaged or out of date."""
        try:
            manifest = json.loads(self._manifest.read_bytes())
            files = manifest["files"].items()
            if not files or any(signature(self.work / name) != known for name, known in files):
                return None
            if any(file_version(path) != known for path, known in manifest["outside"].items()):
                return None
            with contextlib.suppress(OSError):
                os.utime(self._folder)
            return dict(manifest["facts"])
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def reserve(self) -> bool:
        """Leaves a sign that this build is wanted. False if there was one already."""
        try:
            self._folder.mkdir()
        except FileExistsError:
            return False
        return True

    @contextlib.contextmanager
    def locked(self, while_waiting: Callable[[], None]) -> Iterator[None]:
        """Lets one judge at a time build. The lock is the folder, so that is never removed."""
        if self._folder.is_file():
            self._folder.unlink()
        self._folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(self._folder, os.O_RDONLY)
        try:
            while True:
                with contextlib.suppress(BlockingIOError):
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                while_waiting()
                time.sleep(0.02)
            yield
        finally:
            os.close(descriptor)

    def clear(self) -> None:
        import shutil

        for path in self._folder.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def commit(self, facts: dict[str, str], outside: Iterable[str], began_ns: int) -> None:
        """Records a build. A file from `outside` that was saved since it began makes it stale."""
        own = (str(path.relative_to(self.work)) for path in self.work.rglob("*") if path.is_file())
        files = {name: signature(self.work / name) for name in own}
        versions = {path: file_version(path) for path in outside}
        for path in filter(os.path.exists, versions):
            if began_ns <= os.stat(path).st_ctime_ns <= time.time_ns():
                versions[path] = "saved during the build"
        self._manifest.write_text(json.dumps({"files": files, "outside": versions, "facts": facts}))


def prune(builds: Path) -> None:
    """Removes entries that have long been unused. It looks at most once a day."""
    import shutil

    stamp, now = builds / "pruned", time.time()
    with contextlib.suppress(OSError):
        if stamp.exists() and now - stamp.stat().st_mtime < _DAY:
            return
        stamp.touch()
        for entry in builds.iterdir():
            if now - entry.stat().st_mtime > _UNUSED_DAYS * _DAY:
                shutil.rmtree(entry, ignore_errors=True)
