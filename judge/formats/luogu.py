"""Reads Luogu's test data, whose config.yml has an entry for each test."""

from dataclasses import replace
from pathlib import Path

from judge.files.settings import Settings
from judge.formats.data_folder import DataFolder, notes_on_keys
from judge.formats.subtasks import filled_up, with_scoring
from judge.languages.table import Languages
from judge.model.errors import did_you_mean
from judge.model.problem import MAX_MIB, MAX_SECONDS, Limits, Overrides, Problem, Tool
from judge.model.scores import FULL_MARKS, MAX_POINTS, Aggregate, Share, Subtask
from judge.model.words import natural_key, refusal

_CHECKER, _LIBRARY = "checker.cpp", "interactive_lib.cpp"
_ASSUMED = Limits(time=1, memory=128)
_HOW_SCORED = {"sum": "each test earns its own points", "min": "each subtask is all or nothing"}


def read_problem(folder: Path, languages: Languages) -> Problem:
    data = DataFolder(folder)
    entries, notes = _entries(data), list(data.found.notes)
    notes += notes_on_keys(entries.values(), ("timeLimit", "memoryLimit", "score", "subtaskId"))
    own = {name: _limits(entry) for name, entry in entries.items()}
    times, memories = [o.time for o in own.values()], [o.memory for o in own.values()]
    if None in times or None in memories:
        usual = f"{_ASSUMED.time:g} s and {_ASSUMED.memory:g} MiB"
        notes.append(f"Where {data.settings.path.name} gives no limit, {usual} are assumed.")
    problem = Problem(
        id=folder.name,
        limits=Limits(_shared(times, _ASSUMED.time), _shared(memories, _ASSUMED.memory)),
        checker=Tool(data.folder / _CHECKER) if _CHECKER in data.files else None,
        tests=tuple(replace(test, overrides=own[test.name]) for test in data.found.tests),
        test_faults=tuple(data.found.faults_with_answers_needed()),
        read_only=f"{folder.name} is Luogu's data; to change its tests, name it with --tests.",
        read_from=(data.config,),
        duplicates_allowed=True,
        unsupported=refusal(folder.name, [_LIBRARY]) if _LIBRARY in data.files else "",
    )
    subtasks = _subtasks(entries)
    if len(subtasks) < len(entries):
        how = _HOW_SCORED[subtasks[0].aggregate]
        notes.append(f"Luogu keeps the rule for subtasks on its site. It is assumed that {how}.")
    return with_scoring(problem._replace(notes=tuple(notes)), Subtask("", subtasks))


def _entries(data: DataFolder) -> dict[str, Settings]:
    """What is said of each test, under the name of either of its files."""
    settings, tests = data.settings, data.found.tests
    files = {path.name: test.name for test in tests for path in (test.input, test.answer) if path}
    entries = {test.name: Settings({}, settings.path) for test in tests}
    for key in settings.values:
        if key not in files:
            raise settings.error(key, f"is not a file of a test{did_you_mean(key, files)}")
        if entries[files[key]].values not in ({}, settings.values[key]):
            raise settings.error(key, "differs from the entry for the other file of its test")
        entries[files[key]] = settings.table(key)
    return entries


def _limits(entry: Settings) -> Overrides:
    milliseconds = entry.number_if_given("timeLimit", MAX_SECONDS * 1000)
    kib = entry.number_if_given("memoryLimit", MAX_MIB * 1024)
    return Overrides(time=milliseconds and milliseconds / 1000, memory=kib and kib / 1024)


def _shared(limits: list[float | None], assumed: float) -> float:
    """The problem's limit, which serves the tests that have none of their own."""
    return min((limit or assumed for limit in limits), default=assumed) if all(limits) else assumed


def _subtasks(entries: dict[str, Settings]) -> tuple[Subtask, ...]:
    given = [entry.number_if_given("score", MAX_POINTS, zero=True) for entry in entries.values()]
    shares: dict[str, list[Share]] = {}
    for (name, entry), points in zip(entries.items(), filled_up(given, FULL_MARKS), strict=True):
        number = f"{entry.number('subtaskId', 0, MAX_POINTS, zero=True):g}"
        shares.setdefault(number, []).append(Share(name, points))
    # Where a subtask is all or nothing, each of its tests is given the subtask's points.
    least = sum(min(share.points for share in own) for own in shares.values())
    aggregate: Aggregate = "min" if least == FULL_MARKS else "sum"
    return tuple(Subtask(n, tuple(shares[n]), aggregate) for n in sorted(shares, key=natural_key))
