"""Changes several files of a folder all together or not at all, and undoes such a change.

A change is kept in a hidden *change folder*. That holds a record of the change, the files to put
in (`new-0`, `new-1`, …) and the files that were taken out (`old-0`, `old-1`, …). The name of the
change folder shows how far the change has come:

1. `.judge-draft-…`: it is being prepared. If the judge is killed, nothing has changed.
2. `.judge-committed`: files are being moved. If the judge is killed, the next one finishes that.
3. `.judge-undo`: it is complete, and is kept so that it can be undone.
"""

import contextlib
import json
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from judge import system
from judge.files.atomic import DRAFT_PREFIX, draft_in
from judge.files.checks import shown
from judge.model.errors import UsageError
from judge.model.translation import translate

_COMMITTED_FOLDER = ".judge-committed"
_UNDO_FOLDER = ".judge-undo"
_RECORD_FILE = "record.json"

# This maps the path of each new file to its content, or to the file that it is a copy of.
_NewFiles = Mapping[str, Path | bytes]
# This puts a file into a change folder. It gets the source, the path there, and the final path.
_Stage = Callable[[Path, Path, Path], None]


class Change(NamedTuple):
    """The record of a change. The names of its fields are the keys of the stored file.

    Paths are relative to the folder that is changed. A file that is replaced is in both lists.
    """

    summary: str  # An example is "removing sample".
    added: list[str]
    removed: list[str]
    undoes: bool = False  # If so, this change takes back the one that the summary describes.


class _Move(NamedTuple):
    source: Path
    target: Path


@contextlib.contextmanager
def locked(folder: Path, writing: bool = False) -> Iterator[None]:
    """Keep other judges from changing a folder. With `writing`, they can't read it either.

    If a judge was killed in the middle of a change, that change is finished first.
    """
    with contextlib.closing(system.FolderLock(folder)) as lock:
        lock.acquire(exclusive=writing)
        committed = folder / _COMMITTED_FOLDER
        if _is_real_folder(committed) and os.access(folder, os.W_OK):
            lock.acquire(exclusive=True)
            # Another judge may have finished the change while this one waited for the lock.
            if _is_real_folder(committed):
                _carry_out(folder, _read_record(committed))
        if writing:
            for abandoned_draft in folder.glob(f"{DRAFT_PREFIX}*"):
                _delete(abandoned_draft)
        yield


def apply(
    folder: Path,
    summary: str,
    new_files: _NewFiles,
    to_remove: Collection[str],
    moves_files: bool = False,
) -> None:
    """Remove some files from a locked folder and put new files in, as one change.

    With `moves_files`, the new files are the removed ones under other names, and not copies of
    their text. So a private file stays private, and a link stays a link.
    """
    if new_files or to_remove:
        change = Change(summary, added=list(new_files), removed=list(to_remove))
        _commit(folder, change, new_files, _stage_moved if moves_files else _stage_copy)


def undo(folder: Path) -> Change:
    """Take back the last change of a locked folder.

    Doing so is a change too, so a second undo redoes the first change. Return the new change.
    """
    undo_folder = folder / _UNDO_FOLDER
    if not _is_real_folder(undo_folder):
        raise UsageError(translate("There is no change to undo in {folder}.", folder=shown(folder)))
    last_change = _read_record(undo_folder)
    old_files = {
        path: _old_file(undo_folder, index) for index, path in enumerate(last_change.removed)
    }
    change = Change(
        last_change.summary,
        added=list(old_files),
        removed=[path for path in last_change.added if os.path.lexists(folder / path)],
        undoes=not last_change.undoes,
    )
    _commit(folder, change, old_files, _stage_unchanged)
    return change


def _commit(folder: Path, change: Change, new_files: _NewFiles, stage: _Stage) -> None:
    """Make a change. After any error, or Ctrl-C, put the folder back as it was."""
    for path in new_files.keys() - change.removed:
        if os.path.lexists(folder / path):
            raise UsageError(
                translate(
                    "{path} is in the way, so nothing was changed.", path=shown(folder / path)
                )
            )
    _require_writable(folder, change)
    draft = draft_in(folder)
    committed = folder / _COMMITTED_FOLDER
    try:
        _write_change_folder(draft, change, new_files, stage)
        _rename(draft, committed)
        _carry_out(folder, change)
    except BaseException:
        if _is_real_folder(committed):
            _roll_back(folder, change)
            _rename(committed, draft)
        _delete(draft)
        raise


def _require_writable(folder: Path, change: Change) -> None:
    parents = {(folder / path).parent for path in (*change.added, *change.removed)}
    for changed_folder in sorted({folder, *parents}):
        if changed_folder.is_dir() and not os.access(changed_folder, os.W_OK):
            raise UsageError(
                translate(
                    "The folder {folder} is read-only, so nothing was changed.",
                    folder=changed_folder,
                )
            )


def _write_change_folder(
    change_folder: Path, change: Change, new_files: _NewFiles, stage: _Stage
) -> None:
    change_folder.mkdir()
    (change_folder / ".gitignore").write_text("*\n")
    (change_folder / _RECORD_FILE).write_text(json.dumps(change._asdict()))
    for index, (path, source) in enumerate(new_files.items()):
        staged = _new_file(change_folder, index)
        if isinstance(source, bytes):
            staged.write_bytes(source)
        else:
            stage(source, staged, change_folder.parent / path)


def _stage_copy(source: Path, staged: Path, destination: Path) -> None:
    """Copy a file's text. It gets the permissions of the file that it replaces, if there is one."""
    import shutil

    system.when_free(lambda: shutil.copyfile(source, staged))
    if destination.exists():
        shutil.copymode(destination, staged)


def _stage_unchanged(source: Path, staged: Path, destination: Path) -> None:
    """Give a file or a link a second name, so that it keeps its owner and its permissions."""
    import shutil

    try:
        os.link(source, staged, follow_symlinks=False)
    except OSError:  # Some file systems, such as that of a USB stick, allow only one name.
        shutil.copy2(source, staged, follow_symlinks=False)


def _stage_moved(source: Path, staged: Path, destination: Path) -> None:
    """Like `_stage_unchanged`, but a relative link still leads to its file from the new folder."""
    is_relative_link = source.is_symlink() and not source.readlink().is_absolute()
    if is_relative_link and source.parent != destination.parent:
        target = source.parent.resolve() / source.readlink()
        staged.symlink_to(os.path.relpath(target, destination.parent.resolve()))
    else:
        _stage_unchanged(source, staged, destination)


def _carry_out(folder: Path, change: Change) -> None:
    """Move the files of the committed change, and keep that change as the one to undo."""
    for move in _moves(folder, change):
        _move_once(move.source, move.target)
    _remove_emptied_subfolders(folder, change.removed)
    _delete(folder / _UNDO_FOLDER)
    _rename(folder / _COMMITTED_FOLDER, folder / _UNDO_FOLDER)


def _roll_back(folder: Path, change: Change) -> None:
    """Move back the files of a committed change that was only partly carried out."""
    for move in reversed(_moves(folder, change)):
        _move_once(move.target, move.source)
    _remove_emptied_subfolders(folder, change.added)


def _moves(folder: Path, change: Change) -> list[_Move]:
    """Return the moves that carry out a change: first the old files go, then the new ones come."""
    committed = folder / _COMMITTED_FOLDER
    moves = []
    for index, path in enumerate(change.removed):
        moves.append(_Move(folder / path, _old_file(committed, index)))
    for index, path in enumerate(change.added):
        moves.append(_Move(_new_file(committed, index), folder / path))
    return moves


def _old_file(change_folder: Path, index: int) -> Path:
    return change_folder / f"old-{index}"


def _new_file(change_folder: Path, index: int) -> Path:
    return change_folder / f"new-{index}"


def _move_once(source: Path, target: Path) -> None:
    """Move a file unless it has been moved already, so that a change can go on where it stopped."""
    if os.path.lexists(source) and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        _rename(source, target)


def _rename(source: Path, target: Path) -> None:
    system.when_free(lambda: source.rename(target))


def _remove_emptied_subfolders(folder: Path, removed_paths: list[str]) -> None:
    # The last parent of a relative path is ".", the folder itself, which must stay.
    subfolders = {parent for path in removed_paths for parent in Path(path).parents[:-1]}
    # In reverse order, each folder comes before the folder that holds it.
    for subfolder in sorted(subfolders, reverse=True):
        with contextlib.suppress(OSError):  # A folder that is not empty stays.
            (folder / subfolder).rmdir()


def _read_record(change_folder: Path) -> Change:
    """Read the record of a change.

    A record may have come with downloaded tests, so one that names a file elsewhere is refused.
    """
    folder = os.path.realpath(change_folder.parent)
    try:
        change = Change(**json.loads((change_folder / _RECORD_FILE).read_bytes()))
        paths = [Path(folder, path) for path in (*change.added, *change.removed)]
    except (ValueError, TypeError, OSError):
        raise UsageError(
            translate("{folder} is damaged; move it away.", folder=shown(change_folder))
        ) from None
    for path in paths:
        if path.name == ".." or not path.parent.resolve().is_relative_to(folder):
            raise UsageError(
                translate(
                    "{folder} names {path}, which lies elsewhere; move it away.",
                    folder=shown(change_folder),
                    path=path,
                )
            )
    return change


def _is_real_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _delete(path: Path) -> None:
    """Delete a file or a whole folder, if it exists."""
    if _is_real_folder(path):
        # The folder becomes a draft first, so that a half-deleted one is never read as a change.
        draft = draft_in(path.parent)
        _rename(path, draft)
        system.remove_folder(draft)
    else:
        system.when_free(lambda: path.unlink(missing_ok=True))
