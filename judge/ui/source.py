"""Shows tracebacks and compilers' messages so that each caret stays under its code."""

import re
from collections.abc import Sequence

from rich.text import Text

from judge.ui.terminal import block

_MAX_LINE_LENGTH = 300
_CARETS = re.compile(r"(\s*\|)?\s*[~^][~^ ]*")


def quoted_source(lines: Sequence[str], width: int) -> Text:
    """Joins the lines. Code with carets below it is cut to a window on them, and the rest wraps."""
    rows = [block(line[:_MAX_LINE_LENGTH]) for line in lines]
    for number, line in enumerate(lines[1:], 1):
        if carets := _CARETS.fullmatch(line):
            margin = len(carets[1] or "")
            mark = line.find("^") if "^" in line else line.find("~")
            pair = (lines[number - 1].expandtabs(), line)
            shift = max(0, mark - width * 2 // 3) if max(map(len, pair)) > width else 0
            for row, text, sign in zip((number - 1, number), pair, "… ", strict=True):
                rest = sign + text[margin + shift + 1 :] if shift else text[margin:]
                rows[row] = block(text[:margin] + rest[:_MAX_LINE_LENGTH])
                rows[row].truncate(width, overflow="ellipsis" if sign == "…" else "crop")
    return Text("\n").join(rows)
