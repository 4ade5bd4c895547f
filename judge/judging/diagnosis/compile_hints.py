"""Why code that was written for another judge, or typed with another keyboard, doesn't compile."""

import re
import unicodedata
from typing import NamedTuple

from judge.judging.diagnosis.failure import Failure
from judge.model.results import Diagnosis
from judge.model.words import INVISIBLE, character_name


class CompileHint(NamedTuple):
    error: str  # a pattern for the first error; its group, if it has one, fills the {} of `advice`
    line: str  # a pattern for the line that the error is on
    advice: str


_PLAIN = dict(zip("“”‘’。、【】《》—–", "\"\"''.,[]<>--", strict=True))
_NAME = r"[‘'](\w+)[’']"
C_HINTS = (
    CompileHint(
        r"\bgets\b",
        "",
        "`gets` was removed from the language. Use `fgets(s, sizeof s, stdin)`, which keeps"
        " the line end, or `cin.getline`.",
    ),
    CompileHint(
        r"operator>>",
        r">>\s*\(?\s*\w+(?:\[.*?\])*\s*\+",
        'Since C++20, `cin` reads into a whole array but not into `s + 1`. Use `scanf("%s",'
        " s + 1)`.",
    ),
    CompileHint(
        r"",
        r"\b_?_int64\b",
        "`__int64` is Visual C++'s. Write `long long`, and read and print it with `%lld`.",
    ),
    CompileHint(
        r"\b((?:\w?scan|\w?print)f|gets|str\w+|f(?:re)?open)_s\b",
        "",
        "`{0}_s` is Visual C++'s. Use `{0}`, and leave out the extra argument.",
    ),
    CompileHint(r"main[’']? must return", "", "`main` must return an int. Write `int main()`."),
    CompileHint(
        r"\b(conio\.h|windows\.h|process\.h|tchar\.h|io\.h)\b",
        "",
        '`{}` exists only on Windows. Remove the line, with any `getch()` or `system("pause")`.',
    ),
    CompileHint(
        r"(?i)\b(stdafx\.h|pch\.h)\b",
        "",
        "`{}` belongs to a Visual Studio project. Remove the line.",
    ),
    CompileHint(
        r"\b(iostream|fstream|iomanip)\.h\b",
        "",
        "Write `#include <{}>`, and `using namespace std;` after it.",
    ),
    CompileHint(
        r"^(iostream|cstdio|bits/stdc\+\+\.h|vector|algorithm): No such file",
        "",
        "`<{}>` belongs to C++. End the file's name in .cpp.",
    ),
    CompileHint(
        rf"reference to {_NAME} is ambiguous",
        "",
        "The standard library has a `{0}` too, and `using namespace std` brings it in. Rename"
        " yours.",
    ),
    CompileHint(
        r"\b([yj][01n]|index|time|gamma|link|pipe|read|clock|exp|div)\b.* as different kind",
        "",
        "The C library has a function called `{}`. Rename your variable.",
    ),
    CompileHint(
        r"\b(itoa|strrev|strlwr|strupr|stricmp|getche?)\b",
        "",
        "`{}` is not standard, and Linux lacks it. Write the few lines that it stands for.",
    ),
    CompileHint(
        r"relocation truncated|size of (?:array|variable) .*(?:too large|exceeds)",
        "",
        "The global arrays take over 2 GiB of memory, far more than the limit. Make them smaller.",
    ),
)


def known_error(failure: Failure) -> Diagnosis | None:
    line = failure.line_at(failure.place) if failure.place else ""
    for hint in C_HINTS if failure.family == "c" else ():
        if (match := re.search(hint.error, failure.error)) and re.search(hint.line, line):
            return failure.diagnosis(
                hint.advice.format(*filter(None, match.groups())), failure.place
            )
    return None


def foreign_character(failure: Failure) -> Diagnosis | None:
    """Finds punctuation from a Chinese keyboard or a web page, outside comments and strings."""
    if not (place := failure.place):
        return None
    line = failure.line_at(place)
    for quoted in failure.code.texts_in_quotes_or_comments(place) if failure.code else ():
        line = line.replace(quoted, "")
    for character in line if failure.code else ():
        plain = _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
        if INVISIBLE.match(character):
            kind = "a full-width space" if character == "\u3000" else "an invisible character"
            advice = f"This line has {kind} ({character_name(character)}). Type the line again."
            return failure.diagnosis(advice, place)
        if not character.isascii() and plain.isascii() and not character.isalpha():
            advice = (
                f"`{character}` is full-width punctuation. Switch to English input,"
                f" and type `{plain}`."
            )
            return failure.diagnosis(advice, place)
    return None
