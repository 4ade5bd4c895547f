"""Text as people save it, and clean text: UTF-8 with no BOM, LF line ends and a final newline."""

import codecs
import contextlib
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from judge.model.errors import UsageError
from judge.model.words import INVISIBLE, character_name

BLOCK = 1 << 18
_START_BYTES, _BLOCKS_SEARCHED = 64, 16

# DOS ends a text with Ctrl-Z, and an editor may have added a line end after that.
_END_MARK, _END_BYTES = re.compile(rb"\x1a[\x1a\r\n]*\Z"), 256

Blocks = Iterator[bytes]
# A job sets this to a function that raises once it is cancelled, so that no long read goes on.
before_each_block: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


def decode(data: bytes, last_resort: str = "latin-1") -> str:
    """Turns what a person saved into text: a source, a settings file, or the name of a file."""
    if data.isascii():  # the same result, without loading the library
        return data.decode()
    from bs4.dammit import UnicodeDammit

    # It keeps to this order. Detectors that go by statistics misread short Chinese text.
    return str(UnicodeDammit(data, user_encodings=("utf-8", "gb18030", last_resort)).unicode_markup)


def read_text(path: Path) -> str:
    """Reads a small file that a person wrote, such as a statement or settings."""
    return decode(b"".join(clean_blocks(path)))


def read_blocks(path: Path, size: int = BLOCK, start: int = 0) -> Blocks:
    with open(path, "rb", buffering=0) as file:
        if start:
            file.seek(start)
        while block := file.read(size):
            before_each_block.get()()
            yield block


def without_end_mark(data: bytes) -> bytes:
    mark = _END_MARK.search(data, max(0, len(data) - _END_BYTES))
    return data[: mark.start()] if mark else data


def _up_to_end_mark(blocks: Blocks) -> Blocks:
    held = b""
    for block in blocks:
        block = held + block
        body = without_end_mark(block)
        held = block[len(body) :]
        if body:
            yield body


def with_lf(blocks: Iterable[bytes]) -> Blocks:
    """Turns CRLF and CR into LF."""
    after_cr = False
    for block in blocks:
        ends_in_cr = block.endswith(b"\r")
        if after_cr:
            block = block.removeprefix(b"\n")
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        after_cr = ends_in_cr
        if block:
            yield block


def _unicode_form(start: bytes) -> str:
    """The form of Unicode that a test file is in, going by its first bytes."""
    form = json.detect_encoding(start)
    # A NUL can be part of a test, so without a BOM only plain text is taken for UTF-16.
    if form.endswith(("-le", "-be")) and not re.fullmatch(
        r"[\t-~]+", start.decode(form, "replace")
    ):
        return "utf-8"
    return form


def _in_utf8(path: Path, size: int) -> Blocks:
    """UTF-16 and UTF-32 are converted. In a test, bytes of any other encoding are data."""
    with open(path, "rb") as file:
        form = _unicode_form(file.read(_START_BYTES))
    blocks = read_blocks(path, size, len(codecs.BOM_UTF8) if form == "utf-8-sig" else 0)
    if form.startswith("utf-8"):
        yield from blocks
        return
    try:
        yield from (text.encode() for text in codecs.iterdecode(blocks, form))
    except UnicodeError:
        raise UsageError(
            f"{path} starts as {form.upper()} text, but it is damaged."
            " If it is binary data, use --binary or set binary = true."
        ) from None


def clean_blocks(path: Path, size: int = BLOCK) -> Blocks:
    """Reads a file of any size as clean text."""
    block = b"\n"
    for block in _up_to_end_mark(with_lf(_in_utf8(path, size))):
        yield block
    if not block.endswith(b"\n"):
        yield b"\n"


def needs_conversion(path: Path) -> bool:
    """Whether the file starts with a BOM, is in UTF-16 or UTF-32, or ends with Ctrl-Z."""
    with open(path, "rb", buffering=0) as file:
        start = end = file.read(_END_BYTES)
        if len(start) == _END_BYTES:
            file.seek(-_END_BYTES, os.SEEK_END)
            end = file.read()
    return _unicode_form(start[:_START_BYTES]) != "utf-8" or without_end_mark(end) != end


def is_clean(path: Path) -> bool:
    end = b"\n"
    for number, block in enumerate(read_blocks(path, 1 << 16)):
        end = end[-_END_BYTES:] + block[-_END_BYTES:]
        if b"\r" in block or (number == 0 and _unicode_form(block[:_START_BYTES]) != "utf-8"):
            return False
    return end.endswith(b"\n") and without_end_mark(end) == end


def cleaned(source: Path, spare: Path, binary: bool) -> Path:
    """Returns the file itself if it is binary or clean, and else a clean copy at `spare`."""
    if binary or is_clean(source):
        return source
    spare.unlink(missing_ok=True)
    with spare.open("wb") as file:
        file.writelines(clean_blocks(source))
    return spare


def first_invisible(path: Path) -> str | None:
    """Names the first invisible character near the start of a file, as "U+00A0 … on line 3"."""
    start = b"".join(islice(clean_blocks(path), _BLOCKS_SEARCHED))
    for number, line in enumerate([] if start.isascii() else start.split(b"\n"), 1):
        with contextlib.suppress(
            UnicodeError
        ):  # in another encoding, the bytes mean something else
            if found := INVISIBLE.search(line.decode()):
                return f"{character_name(found[0])} on line {number}"
    return None


def fingerprint(path: Path, binary: bool = False) -> str:
    """Hashes a file. The same text gives the same hash, however it was saved."""
    import hashlib

    digest = hashlib.sha256()
    for block in read_blocks(path) if binary else clean_blocks(path):
        digest.update(block)
    return digest.hexdigest()
