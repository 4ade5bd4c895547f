"""Writes files so that they appear whole or not at all, even if the judge is killed."""

import contextlib
import fcntl
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from judge.files.checks import files_below

_DRAFT_PREFIX = ".judge-draft-"
_COMMITTED = ".judge-committed"  # the files of a batch that have yet to be moved into place


def draft_in(folder: Path) -> Path:
    return folder / f"{_DRAFT_PREFIX}{os.urandom(8).hex()}"


@contextlib.contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Gives an empty hidden file, which takes the target's place if the block succeeds."""
    draft = draft_in(target.parent)
    try:
        draft.touch(exist_ok=False)
        with contextlib.suppress(FileNotFoundError):  # marks that were private stay so
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield draft
        draft.rename(target)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def locked(folder: Path, writing: bool = False) -> Iterator[None]:
    """Keeps writers out of a folder, after finishing the batch of one that was killed."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if writing else fcntl.LOCK_SH)
        if _has_batch(folder) and os.access(folder, os.W_OK):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            if _has_batch(folder):
                _move_into_place(folder, [])
        for leftover in folder.glob(f"{_DRAFT_PREFIX}*") if writing else ():
            _remove(leftover)
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def batch(folder: Path) -> Iterator[Path]:
    """Gives a hidden folder whose files all move into `folder`, which is locked, at the end.

    One rename commits them. An error after that takes them back, and a kill leaves the rest of
    the moving to the next `locked`.
    """
    staging, committed = draft_in(folder), folder / _COMMITTED
    moved: list[Path] = []
    try:
        staging.mkdir()
        yield staging
        staging.rename(committed)
        _move_into_place(folder, moved)
    except BaseException:
        if _has_batch(folder):
            for name in moved:
                if not (committed / name).exists():
                    (folder / name).rename(committed / name)
            committed.rename(staging)
        _remove(staging)
        raise


def _has_batch(folder: Path) -> bool:
    return (folder / _COMMITTED).is_dir() and not (folder / _COMMITTED).is_symlink()


def _move_into_place(folder: Path, moved: list[Path]) -> None:
    committed = folder / _COMMITTED
    for file in files_below(committed):
        name = file.relative_to(committed)
        if not os.path.lexists(folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            moved.append(name)
            file.rename(folder / name)
    _remove(committed.rename(draft_in(folder)))


def _remove(path: Path) -> None:
    import shutil

    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
