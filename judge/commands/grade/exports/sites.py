"""The names that course sites give to files, with the owner before the file's own name.

A student chooses the end of the name, so each pattern takes the shortest start that fits.
"""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

_MOODLE = re.compile(
    r"(?P<owner>(?P<student>.+?_\d+))_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.DOTALL
)
_BLACKBOARD = re.compile(  # the student is still joined to the task here
    r"(?P<owner>(?P<student>.+?_.+?)_(?:attempt|尝试)_\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    re.DOTALL,
)
_CANVAS = re.compile(
    r"(?P<owner>(?P<student>(?:LATE_)?anon_[^\W_]{5}|[^\WA-Z]+?(?:_LATE)?_[1-9]\d{2,}))"
    r"_(?:[1-9]\d{3,}_|(?=(?:text|link)\.html\Z))(?P<file>.+)",
    re.DOTALL,
)
_SITES = (_MOODLE, _BLACKBOARD, _CANVAS)
_OF_A_PROJECT = re.compile(r"main\b|.*\.h(?:pp)?$", re.IGNORECASE)
_SENT_AGAIN = re.compile(r"-(?:\d{1,3}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.[^.]+\Z)")


class SiteName(NamedTuple):
    owner: str  # the start that the files of one submission share
    student: str
    file: str
    unnumbered: str  # `file` without what Canvas adds to one that is sent again: stack-1.h


def read_names(names: Iterable[str]) -> dict[str, SiteName]:
    """Reads those names of an export that a site has made."""
    names = list(names)
    by_site = [
        {name: match for name in names if (match := site.fullmatch(name.rstrip("/")))}
        for site in _SITES
    ]
    canvas = by_site[_SITES.index(_CANVAS)]
    # A class whose files are named as cs_101_20210001_ann.py is would otherwise be one student.
    owners, files = ({match[part] for match in canvas.values()} for part in ("owner", "file"))
    if (
        len(owners) == 1
        and len(canvas) == len(names) > 1
        and not any(map(_OF_A_PROJECT.match, files))
    ):
        canvas.clear()
    # Where a name fits several sites, it is from the one that most of the export is from.
    matches: dict[str, re.Match[str]] = {}
    for fitting in sorted(by_site, key=len, reverse=True):
        matches = fitting | matches
    task = _task([match["student"] for match in matches.values() if match.re is _BLACKBOARD])
    return {name: _site_name(match, task) for name, match in matches.items()}


def _task(starts: list[str]) -> str:
    """The start that all of Blackboard's names share. The task and the user may both hold `_`."""
    columns = zip(*(start.split("_")[:-1] for start in starts), strict=False)
    return "".join(f"{words[0]}_" for words in takewhile(lambda w: len(set(w)) == 1, columns))


def _site_name(match: re.Match[str], task: str) -> SiteName:
    student, file = match["student"], match["file"] or ""
    if match.re is _BLACKBOARD:
        student = student.removeprefix(task) if task else student.rpartition("_")[2]
    unnumbered = _SENT_AGAIN.sub("", file) if match.re is _CANVAS else file
    return SiteName(match["owner"], student, file, unnumbered)
