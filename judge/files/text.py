"""Reads text in whatever way it was saved, and turns it into clean text.

*Clean* text is UTF-8 with no byte order mark (BOM), with LF line ends and a final newline.
A test file can be very large, so it is read as a stream of *blocks* of bytes.
"""

import codecs
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from io import FileIO
from itertools import islice
from pathlib import Path

from judge import system
from judge.files.checks import why_unreadable
from judge.model.errors import UsageError
from judge.model.translation import translate
from judge.model.words import INVISIBLE, character_name

BLOCK_BYTES = 256 * 1024
_CLEAN_CHECK_BLOCK_BYTES = 64 * 1024
# This much of the start of a file is enough to tell its encoding.
_ENCODING_SAMPLE_BYTES = 64
_BLOCKS_SEARCHED_FOR_INVISIBLE = 16
_MAX_BLANK_FILE_BYTES = 16
_PLAIN_ASCII_TEXT = re.compile(r"[\t-~]+")

# DOS ends a text with Ctrl-Z, the *end mark*. An editor may have added a line end after it.
_END_MARK = re.compile(rb"\x1a[\x1a\r\n]*\Z")
_MAX_END_MARK_BYTES = 256

Blocks = Iterator[bytes]

# A job sets this to a function that raises once the job is cancelled, which stops a long read.
before_each_block: ContextVar[Callable[[], None]] = ContextVar(
    "before_each_block", default=lambda: None
)


def decode(data: bytes, fallback_encoding: str = "latin-1") -> str:
    """Decode what a person saved: a source, a settings file, or the name of a file."""
    if is_utf8(data):  # This common case needs no library, and the library is slow to load.
        return data.removeprefix(codecs.BOM_UTF8).decode()
    from bs4.dammit import UnicodeDammit

    # The encodings are tried in this order. Guessing by statistics misreads short Chinese text.
    encodings = ("utf-8", "gb18030", fallback_encoding)
    return str(UnicodeDammit(data, user_encodings=encodings).unicode_markup)


def is_utf8(data: bytes) -> bool:
    """Return whether the data is valid UTF-8, which `decode` needs no library for."""
    return data.decode(errors="ignore").encode() == data


def read_text(path: Path) -> str:
    """Read a small file that a person wrote, such as a statement or settings."""
    return decode(b"".join(clean_blocks(path)))


def _open(path: Path) -> FileIO:
    return system.when_free(lambda: open(path, "rb", buffering=0))


def read_blocks(path: Path, block_bytes: int = BLOCK_BYTES, start: int = 0) -> Blocks:
    """Yield the bytes of a file unchanged, block by block, from the offset `start`."""
    with _open(path) as file:
        if start:
            file.seek(start)
        while block := file.read(block_bytes):
            raise_if_cancelled = before_each_block.get()
            raise_if_cancelled()
            yield block


def clean_blocks(path: Path, block_bytes: int = BLOCK_BYTES) -> Blocks:
    """Yield a file of any size as clean text, block by block. An empty file stays empty."""
    needs_final_newline = False
    for block in _blocks_without_end_mark(with_lf(_utf8_blocks(path, block_bytes))):
        yield block
        needs_final_newline = not block.endswith(b"\n")
    if needs_final_newline:
        yield b"\n"


def with_lf(blocks: Iterable[bytes]) -> Blocks:
    """Yield the blocks with each CRLF and each lone CR turned into LF."""
    previous_ended_in_cr = False
    for block in blocks:
        ends_in_cr = block.endswith(b"\r")
        if previous_ended_in_cr:
            # A CRLF may be split between two blocks, and its CR has become an LF already.
            block = block.removeprefix(b"\n")
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        previous_ended_in_cr = ends_in_cr
        if block:
            yield block


def without_end_mark(data: bytes) -> bytes:
    """Return the data without the Ctrl-Z that DOS puts at the end of a text."""
    mark = _END_MARK.search(data, max(0, len(data) - _MAX_END_MARK_BYTES))
    return data[: mark.start()] if mark else data


def _has_end_mark(data: bytes) -> bool:
    return without_end_mark(data) != data


def _blocks_without_end_mark(blocks: Blocks) -> Blocks:
    # A Ctrl-Z at the end of a block is held back, because it is data if more text follows it.
    held_back = b""
    for block in blocks:
        block = held_back + block
        body = without_end_mark(block)
        held_back = block[len(body) :]
        if body:
            yield body


def _detect_encoding(file_start: bytes) -> str:
    """Return the Unicode encoding of a test file. It is "utf-8-sig" for UTF-8 with a BOM."""
    sample = file_start[:_ENCODING_SAMPLE_BYTES]
    encoding = json.detect_encoding(sample)
    # With no BOM, the guess rests on NUL bytes. But those can be data in a test, so the guess is
    # believed only if it gives plain text.
    is_guess = encoding.endswith(("-le", "-be"))
    if is_guess and not _PLAIN_ASCII_TEXT.fullmatch(sample.decode(encoding, "replace")):
        return "utf-8"
    return encoding


def _utf8_blocks(path: Path, block_bytes: int) -> Blocks:
    """Yield a file without its BOM, with UTF-16 and UTF-32 converted to UTF-8.

    In a test, the bytes of any other encoding are data, so they stay as they are.
    """
    with _open(path) as file:
        encoding = _detect_encoding(file.read(_ENCODING_SAMPLE_BYTES))
    start = len(codecs.BOM_UTF8) if encoding == "utf-8-sig" else 0
    blocks = read_blocks(path, block_bytes, start)
    if encoding.startswith("utf-8"):
        yield from blocks
        return
    try:
        for text in codecs.iterdecode(blocks, encoding):
            yield text.encode()
    except UnicodeError:
        raise UsageError(
            translate(
                "{file} starts as {encoding} text, but it is damaged. If it is binary data, use"
                " --binary or set binary = true.",
                file=path,
                encoding=encoding.upper(),
            )
        ) from None


def needs_conversion(path: Path) -> bool:
    """Return whether a file starts with a BOM, is in UTF-16 or UTF-32, or ends with Ctrl-Z."""
    with _open(path) as file:
        file_start = file.read(_MAX_END_MARK_BYTES)
        if len(file_start) < _MAX_END_MARK_BYTES:
            file_end = file_start
        else:
            file.seek(-_MAX_END_MARK_BYTES, os.SEEK_END)
            file_end = file.read()
    return _detect_encoding(file_start) != "utf-8" or _has_end_mark(file_end)


def is_clean(path: Path) -> bool:
    """Return whether a file is clean text already, so that it can be used as it is."""
    file_end = b""
    for index, block in enumerate(read_blocks(path, _CLEAN_CHECK_BLOCK_BYTES)):
        if index == 0 and _detect_encoding(block) != "utf-8":
            return False
        if b"\r" in block:
            return False
        file_end = file_end[-_MAX_END_MARK_BYTES:] + block[-_MAX_END_MARK_BYTES:]
    is_empty = not file_end
    return is_empty or (file_end.endswith(b"\n") and not _has_end_mark(file_end))


def is_blank(path: Path) -> bool:
    """Return whether a file is empty, or holds only a little whitespace."""
    if why_unreadable(path) or path.stat().st_size > _MAX_BLANK_FILE_BYTES:
        return False
    return not b"".join(clean_blocks(path)).strip()


def cleaned(source: Path, copy_path: Path, binary: bool) -> Path:
    """Return the source itself if it is binary or clean, or else a clean copy at `copy_path`."""
    if binary or is_clean(source):
        return source
    system.when_free(lambda: copy_path.unlink(missing_ok=True))
    with copy_path.open("wb") as file:
        file.writelines(clean_blocks(source))
    return copy_path


def first_invisible(path: Path) -> str | None:
    """Describe the first invisible character near the start of a file, if there is one.

    An example is "U+00A0 no-break space on line 3".
    """
    file_start = b"".join(islice(clean_blocks(path), _BLOCKS_SEARCHED_FOR_INVISIBLE))
    if file_start.isascii():
        return None
    for line_number, line in enumerate(file_start.split(b"\n"), 1):
        try:
            match = INVISIBLE.search(line.decode())
        except UnicodeError:
            continue  # In another encoding, the same bytes mean something else.
        if match:
            return translate(
                "{character} on line {line}", character=character_name(match[0]), line=line_number
            )
    return None


def fingerprint(path: Path, binary: bool = False) -> str:
    """Return a hash of a file. The same text gives the same hash, however it was saved."""
    import hashlib

    blocks = read_blocks(path) if binary else clean_blocks(path)
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
    return digest.hexdigest()
