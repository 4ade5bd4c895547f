"""Clean text: UTF-8 with no BOM, LF line ends and a final newline. Everything else is data."""

import codecs
from collections.abc import Iterator
from pathlib import Path

from judge.model.errors import UsageError

BLOCK = 1 << 18
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SNIFFED = 64


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    if b"\0" in start and len(start) >= 4 and len(start) % 2 == 0:
        # With no mark, UTF-16 shows as ASCII with a NUL beside each character.
        for encoding, side in (("utf-16-le", 0), ("utf-16-be", 1)):
            if not any(start[1 - side :: 2]) and all(9 <= byte < 127 for byte in start[side::2]):
                return encoding
    return None


def _utf8_blocks(path: Path, size: int) -> Iterator[bytes]:
    with open(path, "rb") as file:
        start = file.read(_SNIFFED)
        encoding = _wide_encoding(start)
        file.seek(len(codecs.BOM_UTF8) if start.startswith(codecs.BOM_UTF8) else 0)
        blocks = iter(lambda: file.read(size), b"")
        if not encoding:
            yield from blocks
            return
        try:
            yield from (text.encode() for text in codecs.iterdecode(blocks, encoding))
        except UnicodeError:
            raise UsageError(
                f"{path} starts as {encoding.upper()} text but is damaged;"
                " if it is meant as binary data, use --binary or set binary = true."
            ) from None


def clean_blocks(path: Path, size: int = BLOCK) -> Iterator[bytes]:
    last, after_cr = b"\n", False
    for block in _utf8_blocks(path, size):
        ends_in_cr = block.endswith(b"\r")
        block = block.removeprefix(b"\n") if after_cr else block
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        after_cr = ends_in_cr
        if block:
            last = block[-1:]
            yield block
    if last != b"\n":
        yield b"\n"


def has_mark(path: Path) -> bool:
    """Whether the file starts with a BOM, or is in a wide encoding."""
    with open(path, "rb", buffering=0) as file:
        return _marked(file.read(_SNIFFED))


def _marked(start: bytes) -> bool:
    return start.startswith(codecs.BOM_UTF8) or _wide_encoding(start[:_SNIFFED]) is not None


def is_clean(path: Path) -> bool:
    with open(path, "rb", buffering=0) as file:
        block, last = file.read(1 << 16), b"\n"
        if _marked(block):
            return False
        while block:
            if b"\r" in block:
                return False
            last, block = block, file.read(1 << 16)
    return last.endswith(b"\n")


def write_clean(source: Path, target: Path) -> Path:
    target.unlink(missing_ok=True)
    with target.open("wb") as file:
        file.writelines(clean_blocks(source))
    return target


def cleaned(source: Path, spare: Path, binary: bool) -> Path:
    """The file itself if it is binary or clean, else a clean copy at `spare`."""
    return source if binary or is_clean(source) else write_clean(source, spare)


def fingerprint(path: Path, binary: bool = False) -> str:
    """A hash that is the same however the same text was saved."""
    import hashlib

    if binary:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    digest = hashlib.sha256()
    for block in clean_blocks(path):
        digest.update(block)
    return digest.hexdigest()


def read_document(path: Path) -> str:
    """A small file that a person wrote, such as a statement or settings; GBK is read too."""
    data = b"".join(clean_blocks(path))
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("gb18030", "replace")
