"""Formats text and numbers as plain strings, for the terminal, Markdown and pages alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.model.problem import Limits, NamedFiles
from judge.model.results import Excerpt
from judge.model.translation import translate
from judge.model.words import format_duration, with_invisible_shown

# These are the control characters, and the marks that hide or reorder the text around them.
_UNSAFE_CHARACTER = (
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
_WHITESPACE_SIGNS = str.maketrans({" ": "·", "\t": "→", "\r": "␍", "\n": "↵"})


def escape_controls(text: str) -> str:
    """Make text safe to print, by writing control characters as codes. Newlines and tabs stay."""
    if text.isprintable():  # This usual case saves compiling the pattern.
        return text
    return re.sub(_UNSAFE_CHARACTER, lambda match: _escape_code(match[0]), text)


def _escape_code(character: str) -> str:
    if character == "\r":
        return "\\r"
    code = ord(character)
    # If a file's name is not UTF-8, Python stores each bad byte as 0xDC00 plus that byte.
    if 0xDC80 <= code <= 0xDCFF:
        code -= 0xDC00
    return f"\\x{code:02x}" if code <= 0xFF else f"\\u{code:04x}"


def one_line(text: str) -> str:
    """Make text safe to print on a single line. Newlines and tabs become spaces."""
    return escape_controls(text.replace("\r\n", "\n")).replace("\n", " ").replace("\t", " ")


def split_code(text: str) -> list[str]:
    """Split a sentence at its backticks. The pieces are prose and code in turn, prose first."""
    return re.split(r"`([^`]+)`", text)


def printable_data_line(text: str, show_whitespace: bool) -> str:
    """Make a line of an input or output safe to print. `show_whitespace` draws spaces as signs."""
    text = with_invisible_shown(text)
    if show_whitespace:
        return escape_controls(text.translate(_WHITESPACE_SIGNS))
    return escape_controls(text.rstrip("\r\n"))


class ExcerptLine(NamedTuple):
    """One line of an excerpt, ready to print. The line that differs comes in two parts."""

    number: int
    text: str  # This is the whole line, or the part before the first difference.
    differing: str | None = None  # This is the rest of the line, from the first difference on.


def excerpt_lines(
    excerpt: Excerpt, mark_difference: bool, show_whitespace: bool
) -> Iterator[ExcerptLine]:
    """Yield an excerpt's lines. With `mark_difference`, one is split where the outputs differ."""
    for number, text in enumerate(excerpt.lines, excerpt.first_line):
        if mark_difference and number == excerpt.line:
            equal_part = printable_data_line(text[: excerpt.column], show_whitespace)
            differing_part = printable_data_line(text[excerpt.column :], show_whitespace)
            yield ExcerptLine(number, equal_part, differing_part)
        else:
            yield ExcerptLine(number, printable_data_line(text, show_whitespace))
    ends_before_difference = excerpt.line >= excerpt.first_line + len(excerpt.lines)
    if mark_difference and ends_before_difference:
        yield ExcerptLine(excerpt.line, "", translate("(end of output)"))


def describe_limits(limits: Limits) -> str:
    """Write the time and memory limits, such as "1 s, 256 MiB"."""
    return f"{limits.time:g} s, {limits.memory:g} MiB"


def describe_files(files: NamedFiles) -> str:
    """Name a solution's files, as in "reads a.in and writes a.out". Return "" if it has none."""
    if files.input and files.output:
        return translate(
            "reads {input} and writes {output}", input=files.input, output=files.output
        )
    if files.input:
        return translate("reads {input}", input=files.input)
    return translate("writes {output}", output=files.output) if files.output else ""


def time_text(milliseconds: float, at_least: bool = False) -> str:
    """Write a measured time for a table. With `at_least`, it is marked as a lower bound."""
    rounds_below_one = milliseconds < 0.995
    text = f"{milliseconds:.2f} ms" if rounds_below_one else format_duration(milliseconds)
    return f"≥ {text}" if at_least else text


def count_text(count: int, at_least: bool) -> str:
    """Write a count for a table. With `at_least`, it is marked as a lower bound."""
    return f"≥ {count:,}" if at_least else f"{count:,}"


def memory_text(kib: float) -> str:
    """Write an amount of memory in MiB, with one decimal if it rounds to less than 100."""
    mib = kib / 1024
    return f"{mib:.1f} MiB" if mib < 99.95 else f"{mib:.0f} MiB"
