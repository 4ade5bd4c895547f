"""Reads from a file's path whether it is a test's input or answer, and of which test."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from judge.files.checks import MAX_TESTS

Role = Literal["input", "answer"]
EXAMPLE = "a test is a pair of files, such as 1.in and 1.out"

_INPUT = "inputs|input|inp|in|输入"
_ANSWER = "outputs|output|out|answers|answer|ans|expected|输出|答案"
_ROLE = f"(?P<word>{_INPUT}|{_ANSWER})"
_RARE_ENDING = "sol|res|result|exp|correct|diff"
_SCHEMES = tuple(
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        # 1.in, 01.a
        rf"(?P<stem>.+)\.(?P<word>{_INPUT}|{_ANSWER}|a|ok|{_RARE_ENDING})(?P<rest>)",
        # a.in1, a.ou1, task.in.1, task.in.1a
        rf"(?P<stem>.+)\.(?P<word>{_INPUT}|{_ANSWER}|ou)(?P<rest>[._-]?\d+[a-z]?)",
        # input1, in_1, in.1, sample_input_1, 1_in, 1in, input
        rf"(?P<stem>|.*(?:[\d_ -]|样例|测试)){_ROLE}(?:样例)?"
        r"(?P<rest>|[._ -]*\(?\d[\d_ -]*[a-z]?\)?)(?:\.dat)?",
        # I.1
        r"(?P<stem>)(?P<word>i|o)(?P<rest>\.\d+)",
        # input_small
        r"(?P<stem>)(?P<word>input|output|answer|expected)(?P<rest>[_ -][^.]+)",
    )
)
_EXTRA_TXT = re.compile(r"(?:\.txt)+\Z", re.IGNORECASE)
_ROLE_FOLDER = re.compile(_ROLE, re.IGNORECASE)
_PLAIN = re.compile(r"([^.]+(?:\.\d[^.]*)*)(?:\.dat)?", re.IGNORECASE)
_NOTES = re.compile(r"read.?me|notes?|licen[cs]e|makefile|todo", re.IGNORECASE)
# These fit a scheme, but are far more often something else.
_USUALLY_NOT_TESTS = re.compile(
    r"a\.out|nohup\.out|gmon\.out|(?:makefile|manifest|requirements|configure|.*\.h)\.in"
    rf"|.*\D\.a|.*\.(?:{_RARE_ENDING})",
    re.IGNORECASE,
)
_ANY_ROLE = re.compile(
    f"{_INPUT}|{_ANSWER}|solution|{_RARE_ENDING}|(?<![a-z])[ioqa](?![a-z])", re.IGNORECASE
)
_DATA_ENDING = re.compile(r"(?:\.(?:txt|text|dat|data|csv|tsv|json|\d[^.]*))*\Z", re.IGNORECASE)
_LETTER_PAIRS = {letter: pair for pair in ("io", "qa") for letter in pair}
_BACKUPS = (".bak", ".orig", ".old")
_IGNORED_FOLDERS = ("__MACOSX", "__pycache__", "node_modules")


class ParsedName(NamedTuple):
    role: Role
    name: str  # of the test, with its folders
    scheme: int
    tentative: bool = False  # a test's file only if it has a partner, as is `1.txt`


class LoosePair(NamedTuple):
    """Two paths that fit no scheme, and differ only in a word for input or answer."""

    name: str
    input: str
    answer: str
    is_data: bool  # otherwise they may be pictures, sources, archives or notes


def is_ignored(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith(("~", "#")) or name in _IGNORED_FOLDERS


def is_role_folder(name: str) -> bool:
    return bool(_ROLE_FOLDER.fullmatch(name))


def _role(word: str) -> Role:
    return "input" if word.lower().startswith(("i", "q", "输入")) else "answer"


def is_scratch(path: str) -> bool:
    """Whether this is a name such as input.txt, which many people keep for trying things out."""
    return is_role_folder(_EXTRA_TXT.sub("", path))


@lru_cache(maxsize=2 * MAX_TESTS)  # finding a solution's tests asks about each path several times
def read(path: str) -> ParsedName | None:
    """Parses a relative path with `/` between its parts. Gives None if it is not a test file."""
    *folders, file = path.split("/")
    if any(map(is_ignored, (*folders, file))):
        return None
    base = _EXTRA_TXT.sub("", file)
    role_folders = [folder for folder in folders if is_role_folder(folder)]
    prefix = "".join(f"{folder}/" for folder in folders if folder not in role_folders)
    for number, scheme in enumerate(_SCHEMES):
        if match := scheme.fullmatch(base):
            stem, rest = match["stem"], match["rest"]
            name = (stem.rstrip("_ -") + rest if stem else rest).strip("._ -")
            if not name:  # input.txt and output.txt: the folder is the test
                prefix, name = "", prefix.rstrip("/") or "input"
            tentative = bool(_USUALLY_NOT_TESTS.fullmatch(base)) or scheme is _SCHEMES[-1]
            return ParsedName(_role(match["word"]), prefix + name, number, tentative)
    plain = _PLAIN.fullmatch(base)
    if (not plain and base == file) or _NOTES.fullmatch(base):
        return None
    name = prefix + (plain[1] if plain else base)
    if role_folders:
        return ParsedName(_role(role_folders[-1]), name, 0)
    return ParsedName("input", name, 0, tentative=not file.isdecimal())


def loose_pairs(paths: Iterable[str]) -> Iterator[LoosePair]:
    """Finds the pairs among files that made no test, so that none is passed over unseen."""
    kept = {p for p in paths if not any(map(is_ignored, p.split("/"))) and not p.endswith(_BACKUPS)}
    by_rest: dict[tuple[str, str, str], dict[Role, str]] = {}
    for path in sorted(kept):
        if f"{path}.a" in kept:
            yield LoosePair(_EXTRA_TXT.sub("", path), path, f"{path}.a", True)
        for word in _ANY_ROLE.finditer(path):
            letters = _LETTER_PAIRS.get(word[0].lower(), "")
            rest = (path[: word.start()], path[word.end() :], letters)
            by_rest.setdefault(rest, {}).setdefault(_role(word[0]), path)
    for (before, after, letters), files in by_rest.items():
        ending = _DATA_ENDING.sub("", after)
        is_data = "." not in ending and not _NOTES.fullmatch(ending.rpartition("/")[2])
        if len(files) == 2 and (is_data or not letters):  # I.cpp and O.cpp are two solutions
            name = _EXTRA_TXT.sub("", before.rstrip("._ -") + after).replace("//", "/")
            yield LoosePair(
                name.strip("/._ -") or "input", files["input"], files["answer"], is_data
            )
