"""Text and figures as every kind of report shows them."""

import re

from judge.model.problem import Limits

# Control characters, and the marks that hide or reorder the text around them.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


VISIBLE_WHITESPACE = str.maketrans({" ": "·", "\t": "→", "\r": "␍", "\n": "↵"})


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


def describe_limits(limits: Limits) -> str:
    return f"{limits.time:g} s, {limits.memory:g} MiB"


def duration(milliseconds: float) -> str:
    if milliseconds >= 999.5:
        return f"{milliseconds / 1000:.2f} s"
    return f"{milliseconds:.1f} ms" if milliseconds < 9.95 else f"{milliseconds:.0f} ms"


def memory(kib: float) -> str:
    return f"{kib / 1024:.1f} MiB" if kib < 99.95 * 1024 else f"{kib / 1024:.0f} MiB"
