"""Text as people save it, and clean text: UTF-8 with no BOM, LF line ends and a final newline."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.model.errors import UsageError

BLOCK = 1 << 18
_START_BYTES = 64

Blocks = Iterator[bytes]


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


def read_blocks(path: Path, size: int = BLOCK) -> Blocks:
    with open(path, "rb", buffering=0) as file:
        while block := file.read(size):
            yield block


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
        file.seek(len(codecs.BOM_UTF8) if form == "utf-8-sig" else 0)
        blocks = iter(lambda: file.read(size), b"")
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
    for block in with_lf(_in_utf8(path, size)):
        yield block
    if not block.endswith(b"\n"):
        yield b"\n"


def needs_conversion(path: Path) -> bool:
    """Whether the file starts with a BOM, or is in UTF-16 or UTF-32."""
    with open(path, "rb", buffering=0) as file:
        return _unicode_form(file.read(_START_BYTES)) != "utf-8"


def is_clean(path: Path) -> bool:
    block = b"\n"
    for number, block in enumerate(read_blocks(path, 1 << 16)):
        if b"\r" in block or (number == 0 and _unicode_form(block[:_START_BYTES]) != "utf-8"):
            return False
    return block.endswith(b"\n")


def cleaned(source: Path, spare: Path, binary: bool) -> Path:
    """Returns the file itself if it is binary or clean, and else a clean copy at `spare`."""
    if binary or is_clean(source):
        return source
    spare.unlink(missing_ok=True)
    with spare.open("wb") as file:
        file.writelines(clean_blocks(source))
    return spare


def fingerprint(path: Path, binary: bool = False) -> str:
    """Hashes a file. The same text gives the same hash, however it was saved."""
    import hashlib

    digest = hashlib.sha256()
    for block in read_blocks(path) if binary else clean_blocks(path):
        digest.update(block)
    return digest.hexdigest()
