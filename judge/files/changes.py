"""Changes several files of a folder, all or none even if the judge is killed, and undoes that.

A change is a hidden folder with a record, the files to put in and those taken out. One rename
commits it. Once it is carried out, it is kept as the last change.
"""

import contextlib
import fcntl
import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from judge.files.atomic import DRAFT_PREFIX, draft_in
from judge.files.checks import shown
from judge.model.errors import UsageError

_COMMITTED, _LAST, _RECORD = ".judge-committed", ".judge-undo", "record.json"


class Change(NamedTuple):
    summary: str  # as in "the removal of sample"
    added: list[str]  # paths from the folder. A file that is replaced is in both lists
    removed: list[str]
    undoes: bool = False  # it takes back what the summary names


@contextlib.contextmanager
def locked(folder: Path, writing: bool = False) -> Iterator[None]:
    """Keeps writers out of a folder, after finishing the change of one that was killed."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX if writing else fcntl.LOCK_SH)
        if _is_there(folder / _COMMITTED) and os.access(folder, os.W_OK):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            if _is_there(folder / _COMMITTED):
                _carry_out(folder, _read(folder / _COMMITTED))
        for leftover in folder.glob(f"{DRAFT_PREFIX}*") if writing else ():
            _remove(leftover)
        yield
    finally:
        os.close(descriptor)


def apply(
    folder: Path, summary: str, put: Mapping[str, Path | bytes], remove: Collection[str]
) -> None:
    """Takes files out of a locked folder, and puts in copies of others under the given names."""
    if put or remove:
        _commit(folder, Change(summary, list(put), list(remove)), put, keep_links=False)


def undo(folder: Path) -> Change:
    """Takes back the last change of a locked folder. That is a change too, which it returns."""
    if not _is_there(kept := folder / _LAST):
        raise UsageError(f"There is no change to undo in {shown(folder)}.")
    last = _read(kept)
    put = {name: kept / f"old-{number}" for number, name in enumerate(last.removed)}
    present = [name for name in last.added if os.path.lexists(folder / name)]
    change = Change(last.summary, list(put), present, not last.undoes)
    _commit(folder, change, put, keep_links=True)
    return change


def _commit(
    folder: Path, change: Change, put: Mapping[str, Path | bytes], keep_links: bool
) -> None:
    import json
    import shutil

    for name in put.keys() - change.removed:
        if os.path.lexists(folder / name):
            raise UsageError(f"{shown(folder / name)} is in the way, so nothing was changed.")
    staging, committed = draft_in(folder), folder / _COMMITTED
    try:
        staging.mkdir()
        (staging / ".gitignore").write_text("*\n")
        (staging / _RECORD).write_text(json.dumps(change._asdict()))
        for number, source in enumerate(put.values()):
            if isinstance(source, bytes):
                (staging / f"new-{number}").write_bytes(source)
            else:
                shutil.copyfile(source, staging / f"new-{number}", follow_symlinks=not keep_links)
        staging.rename(committed)
        _carry_out(folder, change)
    except BaseException:
        if _is_there(committed):
            _take_back(folder, change)
            committed.rename(staging)
        _remove(staging)
        raise


def _moves(folder: Path, change: Change) -> Iterator[tuple[Path, Path]]:
    committed = folder / _COMMITTED
    yield from ((folder / name, committed / f"old-{n}") for n, name in enumerate(change.removed))
    yield from ((committed / f"new-{n}", folder / name) for n, name in enumerate(change.added))


def _move(source: Path, target: Path) -> None:
    """Does nothing the second time, so that a change can be taken up wherever it was cut off."""
    if os.path.lexists(source) and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)


def _carry_out(folder: Path, change: Change) -> None:
    for source, target in _moves(folder, change):
        _move(source, target)
    _remove_emptied(folder, change.removed)
    _remove(folder / _LAST)
    (folder / _COMMITTED).rename(folder / _LAST)


def _take_back(folder: Path, change: Change) -> None:
    for source, target in reversed(list(_moves(folder, change))):
        _move(target, source)
    _remove_emptied(folder, change.added)


def _remove_emptied(folder: Path, names: list[str]) -> None:
    for inner in sorted({up for name in names for up in Path(name).parents[:-1]}, reverse=True):
        with contextlib.suppress(OSError):
            (folder / inner).rmdir()


def _read(kept: Path) -> Change:
    """Reads a record. It may have come with downloaded tests, so it must stay in its folder."""
    import json

    folder = os.path.realpath(kept.parent)
    try:
        change = Change(**json.loads((kept / _RECORD).read_bytes()))
        paths = [Path(folder, name) for name in (*change.added, *change.removed)]
    except (ValueError, TypeError, OSError):
        raise UsageError(f"{shown(kept)} is damaged; move it away.") from None
    for path in paths:
        if path.name == ".." or not path.parent.resolve().is_relative_to(folder):
            raise UsageError(f"{shown(kept)} names {path}, which lies elsewhere; move it away.")
    return change


def _is_there(change: Path) -> bool:
    return change.is_dir() and not change.is_symlink()


def _remove(path: Path) -> None:
    import shutil

    if _is_there(path):
        shutil.rmtree(path.rename(draft_in(path.parent)))
    else:
        path.unlink(missing_ok=True)
