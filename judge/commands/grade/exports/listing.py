"""Lists and copies the files of a folder or a zip in the same way. No link is ever followed."""

import contextlib
import os
import shutil
import stat
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.files import archive, naming
from judge.files.checks import MAX_DEPTH, TOO_DEEP
from judge.files.text import decode
from judge.model.errors import UsageError

_WINDOWS_FILES = ("thumbs.db", "desktop.ini")
_FOLDERS_NAMED = 5
_LINK = "is a link, and links are not followed"


class Item(NamedTuple):
    name: str  # with `/` between folders, and at the end of a folder's own
    size: int
    place: str | tuple[zipfile.ZipFile, zipfile.ZipInfo]
    fault: str = ""  # why it can't be read, as the end of a sentence

    @property
    def is_folder(self) -> bool:
        return self.name.endswith("/")


def _is_ignored(part: str) -> bool:
    return naming.is_ignored(part) or part.lower() in _WINDOWS_FILES


@contextlib.contextmanager
def listed(path: Path) -> Iterator[list[Item]]:
    """Lists a folder or a zip. The items can be copied until the block ends."""
    if path.is_dir():
        yield list(_in_folder(path))
    elif path.exists():
        with archive.open_zip(path) as opened:
            yield list(_in_zip(opened))
    else:
        raise UsageError(f"There is no folder or zip '{path}'.")


def _too_deep(name: str, place: str | tuple[zipfile.ZipFile, zipfile.ZipInfo]) -> Item:
    return Item("/".join([*name.split("/")[:_FOLDERS_NAMED], "…"]), 0, place, TOO_DEEP)


def _in_folder(top: Path) -> Iterator[Item]:
    waiting = [("", str(top))]
    while waiting:
        prefix, folder = waiting.pop()
        if prefix.count("/") > MAX_DEPTH:
            yield _too_deep(prefix, folder)
            continue
        try:
            with os.scandir(folder) as children:
                found = [(c, c.stat(follow_symlinks=False)) for c in children]
        except OSError as error:
            if not prefix:
                raise
            yield Item(prefix, 0, folder, f"can't be read ({error.strerror})")
            continue
        if prefix:
            yield Item(prefix, 0, folder)
        for child, status in found:
            name = decode(os.fsencode(child.name))  # `unzip` leaves a zip's GBK names as they are
            if _is_ignored(name):
                continue
            if stat.S_ISDIR(status.st_mode):
                waiting.append((f"{prefix}{name}/", child.path))
            elif stat.S_ISREG(status.st_mode):
                yield Item(prefix + name, status.st_size, child.path)
            else:
                fault = _LINK if stat.S_ISLNK(status.st_mode) else "is not a plain file"
                yield Item(prefix + name, 0, child.path, fault)


def _in_zip(opened: zipfile.ZipFile) -> Iterator[Item]:
    for info in opened.infolist():
        name = archive.entry_name(info)
        if archive.leaves_folder(name):
            yield Item(name, 0, (opened, info), "points outside its folder")
            continue
        if name.count("/") > MAX_DEPTH:
            yield _too_deep(name, (opened, info))
            continue
        parts = name.split("/")
        ignored = next((n for n, part in enumerate(parts) if _is_ignored(part)), None)
        if ignored is not None:  # what is left of it shows that its folder was handed in
            name = "".join(f"{part}/" for part in parts[:ignored])
        if name:
            link = ignored is None and stat.S_ISLNK(info.external_attr >> 16)
            yield Item(name, info.file_size, (opened, info), _LINK if link else "")


def copy(item: Item, target: Path) -> None:
    """Copies one file. Raises UsageError if the item is at fault."""
    if item.fault:
        raise UsageError(f"{item.name} {item.fault}.")
    if target.exists():
        raise UsageError(f"{item.name} is there twice.")
    target.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(item.place, str):
        descriptor = os.open(item.place, os.O_RDONLY | os.O_NOFOLLOW)
        with open(descriptor, "rb") as source, target.open("wb") as file:
            shutil.copyfileobj(source, file)
        return
    with tempfile.TemporaryDirectory(dir=target.parent) as spare:
        archive.extract(*item.place, Path(spare)).rename(target)
