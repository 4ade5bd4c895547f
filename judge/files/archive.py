"""Reads zips made anywhere, within limits, and writes nothing outside the target folder."""

import contextlib
import lzma
import os
import re
import shutil
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from judge.files.checks import MAX_TESTS, check_depth, check_size
from judge.files.text import decode
from judge.model.errors import UsageError
from judge.model.problem import MIB

MAX_UNPACKED_BYTES = 8192 * MIB
_MAX_ENTRIES = 5 * MAX_TESTS  # a Mac adds a hidden twin for each file
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    ValueError,
)


def open_zip(path: Path) -> zipfile.ZipFile:
    if not path.is_file():  # opening a FIFO would wait for ever
        raise UsageError(f"{path} is neither a folder nor a zip, but a pipe or a device.")
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise UsageError(f"{path} is neither a folder nor a zip that can be read.") from None
    if len(archive.infolist()) > _MAX_ENTRIES:
        archive.close()
        raise UsageError(f"{path} holds more than {_MAX_ENTRIES:,} files, which is the limit.")
    return archive


def entry_name(entry: zipfile.ZipInfo) -> str:
    """The name as its maker saw it, with `/` between folders."""
    name = entry.filename
    # Without the flag zipfile assumes cp437, unless it has found the name in an extra field.
    if not entry.flag_bits & _UTF8_NAME:
        with contextlib.suppress(UnicodeEncodeError):
            name = decode(name.encode("cp437"), "cp437")
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part != ".")


def leaves_folder(name: str) -> bool:
    return name.startswith("/") or ".." in name.split("/") or bool(re.match(r"[A-Za-z]:/", name))


def extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> Path:
    """Writes one entry below `folder`. zipfile never gives more than its declared size."""
    name = entry_name(entry)
    where = f"{name} in {Path(archive.filename or 'the zip').name}"
    if leaves_folder(name):
        raise UsageError(f"{where} points outside its folder.")
    if entry.flag_bits & _ENCRYPTED:
        raise UsageError(f"{where} needs a password; unpack the zip first.")
    if stat.S_ISLNK(entry.external_attr >> 16):
        raise UsageError(f"{where} is a link, not a file.")
    target = folder / name
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, target.open("xb") as file:
            shutil.copyfileobj(source, file)
    except (FileExistsError, NotADirectoryError):
        raise UsageError(f"{where} is there twice.") from None
    except _DAMAGE as error:
        raise UsageError(f"{where} can't be unpacked: {error}.") from None
    return target


def unpack(path: Path, folder: Path, choose: Callable[[list[str]], Iterable[str]]) -> None:
    """Unpacks the files that `choose` picks from the names of all."""
    with open_zip(path) as archive:
        named = [(entry_name(entry), entry) for entry in archive.infolist()]
        wanted, entries = set(choose([name for name, _ in named if not name.endswith("/")])), []
        for name, entry in named:
            if leaves_folder(name):
                raise UsageError(f"{name} in {path.name} points outside its folder.")
            check_depth(path, name)
            if name in wanted:
                check_size(folder / name, entry.file_size)
                entries.append(entry)
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MIB
            raise UsageError(f"{path} would unpack to over {limit} MiB, which is the limit.")
        if len(entries) > 2 * MAX_TESTS:
            raise UsageError(f"{path} holds too many files: the limit is {MAX_TESTS:,} tests.")
        folder.mkdir(parents=True)
        for entry in entries:
            # As with `unzip`, the same zip gives the same times, which a cache may go by.
            saved = time.mktime((*entry.date_time, 0, 0, -1))
            os.utime(extract(archive, entry, folder), (saved, saved))
