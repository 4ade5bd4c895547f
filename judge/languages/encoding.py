"""Converts sources, and their names, to the encoding that compilers and interpreters expect."""

import codecs
import os
import re
from collections.abc import Iterator, Mapping

from judge.files.text import decode, is_utf8, with_lf, without_end_mark

# A comment such as "# coding: gbk" in the first two lines tells Python the file's encoding.
# This matches from the start of the file to the end of an encoding's name, unless that is a UTF.
_ENCODING_DECLARATION = re.compile(
    rb"\A(?:[^\n]*\n)?[ \t\f]*#[^\n]*?coding[:=][ \t]*(?!utf)[-\w.]+", re.IGNORECASE
)


class Utf8Files(Mapping[str, bytes]):
    """A program's sources by name, each converted by `as_utf8` only when it is asked for.

    The library that converts them is slow to load, and a build that is in the cache needs none.
    """

    def __init__(self, as_saved: Mapping[str, bytes]) -> None:
        self.as_saved = as_saved

    def __getitem__(self, name: str) -> bytes:
        return as_utf8(self.as_saved[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self.as_saved)

    def __len__(self) -> int:
        return len(self.as_saved)

    def __repr__(self) -> str:
        return repr(dict(self))  # The keys of some caches are made of this.


def without_converting(files: Mapping[str, bytes]) -> Mapping[str, bytes]:
    """Return bytes that tell a program's files from any others, and that are quick to get."""
    return files.as_saved if isinstance(files, Utf8Files) else files


def is_changed_by_conversion(source: bytes) -> bool:
    """Return whether `as_utf8` gives other bytes, without loading its library."""
    needs_library = not is_utf8(source) and not _ENCODING_DECLARATION.match(source)
    return needs_library or as_utf8(source) != source


def as_utf8(source: bytes) -> bytes:
    """Convert a source to UTF-8 with no byte order mark, unless it declares another encoding."""
    source = source.removeprefix(codecs.BOM_UTF8)
    if not _ENCODING_DECLARATION.match(source):
        source = decode(source).encode()
    return without_end_mark(source)


def plain_utf8(source: bytes) -> bytes:
    """Return a file of a Program in UTF-8 with LF line ends, even if it declares an encoding."""
    if declaration := _ENCODING_DECLARATION.match(source):
        source = _without_declared_encoding(source, declaration[0])
    return b"".join(with_lf([source]))


def _without_declared_encoding(source: bytes, up_to_declaration: bytes) -> bytes:
    """Convert a source to UTF-8, and empty its declaration. If that fails, return it as it is."""
    from importlib.util import decode_source

    keyword_offset = up_to_declaration.lower().rindex(b"coding")
    line_index = up_to_declaration[:keyword_offset].count(b"\n")
    try:
        lines = decode_source(source).split("\n")
        # An empty comment stays, so that the other lines keep their numbers.
        return "\n".join([*lines[:line_index], "#", *lines[line_index + 1 :]]).encode()
    except (SyntaxError, UnicodeError):
        return source


def as_runnable(executable: bytes) -> bytes:
    """Remove a script's byte order mark and CRLF line ends, which the kernel and shells misread."""
    content = executable.removeprefix(codecs.BOM_UTF8)
    is_script_with_crlf = re.match(rb"#![^\n]*\r\n", content)
    return content.replace(b"\r\n", b"\n") if is_script_with_crlf else content


def name_in_utf8(name: str) -> str:
    """Re-encode a file's name, because programs run in a UTF-8 locale whatever judge's own is."""
    readable_name = decode(os.fsencode(name))
    return os.fsdecode(readable_name.encode())
