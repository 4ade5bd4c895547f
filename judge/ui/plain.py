"""Text and figures as every kind of report shows them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.model.problem import Limits, NamedFiles
from judge.model.results import Excerpt
from judge.model.words import duration, with_invisible_shown

# Control characters, and the marks that hide or reorder the text around them.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


_VISIBLE = str.maketrans({" ": "·", "\t": "→", "\r": "␍", "\n": "↵"})


def _escaped(match: re.Match[str]) -> str:
    code = ord(match[0])
    if 0xDC80 <= code <= 0xDCFF:  # a byte of a file name that isn't UTF-8
        code -= 0xDC00
    return "\\r" if code == 13 else f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def escape_controls(text: str) -> str:
    """Makes text safe to print, by writing control characters as codes. Line ends and tabs stay."""
    return _UNSAFE.sub(_escaped, text)


def one_line(text: str) -> str:
    return escape_controls(text.replace("\r\n", "\n")).replace("\n", " ").replace("\t", " ")


def split_code(text: str) -> list[str]:
    """Splits a sentence at backticks, so that every second piece is code."""
    return re.split(r"`([^`]+)`", text)


def data_line(text: str, show_whitespace: bool) -> str:
    """One line of an input or an output, with signs for its whitespace if that is wanted."""
    if show_whitespace:
        return escape_controls(with_invisible_shown(text).translate(_VISIBLE))
    return escape_controls(with_invisible_shown(text).rstrip("\r\n"))


class ExcerptLine(NamedTuple):
    number: int
    text: str
    differing: str | None = None  # the rest of the line, from the first difference on


def excerpt_lines(excerpt: Excerpt, marked: bool, show_whitespace: bool) -> Iterator[ExcerptLine]:
    """The numbered lines of an excerpt. If it is `marked`, one is split at the excerpt's place."""
    for number, text in enumerate(excerpt.lines, excerpt.first_line):
        split = marked and number == excerpt.line
        parts = (text[: excerpt.column], text[excerpt.column :]) if split else (text,)
        yield ExcerptLine(number, *(data_line(part, show_whitespace) for part in parts))
    if marked and excerpt.line >= excerpt.first_line + len(excerpt.lines):
        yield ExcerptLine(excerpt.line, "", "(end of output)")


def describe_limits(limits: Limits) -> str:
    return f"{limits.time:g} s, {limits.memory:g} MiB"


def describe_files(files: NamedFiles) -> str:
    """What a solution does with named files, as the end of a sentence, or "" if there are none."""
    uses = (files.input and f"reads {files.input}", files.output and f"writes {files.output}")
    return " and ".join(filter(None, uses))


def time_text(milliseconds: float, at_least: bool = False) -> str:
    """A measured time in a table, which may be a lower bound."""
    short = f"{milliseconds:.2f} ms" if milliseconds < 0.995 else duration(milliseconds)
    return f"≥ {short}" if at_least else short


def count_text(count: int, at_least: bool) -> str:
    return f"≥ {count:,}" if at_least else f"{count:,}"


def memory(kib: float) -> str:
    return f"{kib / 1024:.1f} MiB" if kib < 99.95 * 1024 else f"{kib / 1024:.0f} MiB"
