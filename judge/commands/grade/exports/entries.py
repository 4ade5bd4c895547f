"""Decides which files are whose."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from judge.commands.grade.exports import sites
from judge.commands.grade.exports.listing import Item
from judge.commands.grade.exports.sites import SiteName
from judge.files.archive import leaves_folder
from judge.languages.sources import HEADERS
from judge.model.words import natural_key

IsSource = Callable[[str], bool]

_SMALL_PROJECT = 5  # files


@dataclass(frozen=True, slots=True)
class Entry:
    """All that one student handed in."""

    name: str  # of the file or folder in the export, or the start that its files' names share
    student: str  # the name without an extension or what the site added
    items: tuple[Item, ...]  # named as the student named them
    shared: tuple[Item, ...] = ()  # headers that lie beside it and are nobody's


def is_header(name: str) -> bool:
    return name.lower().endswith(HEADERS)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def find_entries(
    items: Iterable[Item], is_source: IsSource, tasks: Collection[str] = ()
) -> list[Entry]:
    """Groups an export's files by student, in natural order. `tasks` are problems' names."""
    tops, outside = _unwrapped(items, tasks)
    renamed = sites.read_names(tops)
    by_owner: dict[str, dict[str, SiteName]] = defaultdict(dict)
    for top, name in renamed.items():
        by_owner[name.owner][top] = name
    plain = {top: inside for top, inside in tops.items() if top not in renamed}
    entries = [
        *(_site_entry(names, tops) for names in by_owner.values()),
        *_plain_entries(plain, is_source),
        *(Entry(item.name, item.name, (item,)) for item in outside),
    ]
    uses = Counter(entry.student for entry in entries)
    entries = [e if uses[e.student] == 1 else replace(e, student=e.name) for e in entries]
    return sorted(entries, key=lambda entry: natural_key(entry.name))


def _unwrapped(
    items: Iterable[Item], tasks: Collection[str]
) -> tuple[dict[str, list[Item]], list[Item]]:
    """Groups items by top name, below any wrapping folders. Also gives those that lie outside."""
    outside: list[Item] = []
    while True:
        tops: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            top = "".join(item.name.partition("/")[:2])
            (outside if leaves_folder(top) else tops[top]).append(item)
        if len(tops) != 1:
            return tops, outside
        [(top, inside)] = tops.items()
        items = [item._replace(name=item.name[len(top) :]) for item in inside if item.name != top]
        if not items or sites.read_names([top]) or _is_one_project(items) or _has(tasks, items):
            return tops, outside


def _has(tasks: Collection[str], items: list[Item]) -> bool:
    """Whether a lone folder is one student's, with `add/add.cpp` or mostly such as `add.cpp`."""
    paths = [PurePosixPath(item.name.lower()) for item in items if not item.is_folder]
    named = [path for path in paths if path.stem in tasks]
    loose = sum(len(path.parts) == 1 for path in named)
    return any(path.parts[:-1] == (path.stem,) for path in named) or 2 * loose >= len(items)


def _is_one_project(items: list[Item]) -> bool:
    """Whether a lone folder is one student's project, and not a wrapper round the class."""
    return len(items) <= _SMALL_PROJECT and any(_stem(i.name).lower() == "main" for i in items)


def _stem(top: str) -> str:
    if "/" in top:
        return top.removesuffix("/")
    name = PurePosixPath(top)
    return (name.with_suffix("") if name.suffix.lower() == ".txt" else name).stem


def _renamed(top: str, items: list[Item], name: str) -> list[Item]:
    """The items with `name` in place of `top`, or without a folder `top` if there is no name."""
    start = f"{name}/" if name and top.endswith("/") else name
    return [item._replace(name=(start + item.name[len(top) :]) or item.name) for item in items]


def _site_entry(names: dict[str, SiteName], tops: dict[str, list[Item]]) -> Entry:
    items = []
    uses = Counter(file for name in names.values() for file in {name.file, name.unnumbered})
    for top, name in names.items():
        files = [name.unnumbered if uses[name.unnumbered] == 1 else name.file]
        if is_header(name.file):  # the number may be its own, and only the source can tell
            files = list(dict.fromkeys([*files, name.file]))
        items += [item for file in files for item in _renamed(top, tops[top], file)]
    top, first = next(iter(names.items()))
    return Entry(top.rstrip("/") if len(names) == 1 else first.owner, first.student, tuple(items))


def _plain_entries(tops: dict[str, list[Item]], is_source: IsSource) -> list[Entry]:
    """Groups files that no site renamed. A report or a header goes with the source of its name."""
    leading = {top for top in tops if top.endswith("/") or is_source(top) or is_zip(top)}
    leaders: dict[str, list[str]] = defaultdict(list)
    for top in leading:
        leaders[_stem(top)].append(top)
    owned: dict[str, list[Item]] = defaultdict(list)
    for top, inside in tops.items():
        for owner in [top] if top in leading else leaders.get(_stem(top), [top]):
            owned[owner] += _renamed(top, inside, "")
    shared = tuple(item for top in owned if is_header(top) for item in tops[top])
    return [
        Entry(top.rstrip("/"), _stem(top), tuple(items), shared if is_source(top) else ())
        for top, items in owned.items()
    ]
