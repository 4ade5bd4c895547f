"""Reads the subtasks of Hydro's config.yaml or, where it lists no cases, finds them by name."""

import re
from dataclasses import replace
from typing import NamedTuple, cast

from judge.files.checks import check_input_file
from judge.files.settings import Settings
from judge.formats.data_folder import DataFolder, notes_on_keys
from judge.formats.subtasks import filled_up, with_dependencies, with_scoring
from judge.model.problem import MAX_MIB, MAX_SECONDS, Overrides, Problem, TestCase
from judge.model.scores import FULL_MARKS, MAX_POINTS, Aggregate, Share, Subtask

_TIME_UNITS = {"": 1, "s": 1, "m": 1e3, "ms": 1e3, "u": 1e6, "us": 1e6}  # in a second
_MEMORY_UNITS = {"k": 1024, "kb": 1024, "m": 1, "mb": 1, "g": 1 / 1024, "gb": 1 / 1024}
_SHARED_KEYS = ("id", "score", "time", "memory")
_NUMBERED = re.compile(r".*?(?:(\d+)[-_])?\d+|\d+[-_].*")


class _Listed(NamedTuple):
    """A subtask, and its tests with what is said of each."""

    table: Settings
    cases: list[tuple[TestCase, Settings]]


def time_limit(table: Settings) -> float | None:
    return _amount(table, "time", _TIME_UNITS, "ms", MAX_SECONDS, "1s or 500ms")


def memory_limit(table: Settings) -> float | None:
    return _amount(table, "memory", _MEMORY_UNITS, "m", MAX_MIB, "256m or 1g")


def _amount(
    table: Settings, key: str, units: dict[str, float], bare: str, most: float, example: str
) -> float | None:
    """Reads a number with a unit. Only a fraction in quotes, such as "1.5", has the unit ""."""
    if not (value := table.values.get(key)):
        return None
    if type(value) in (int, float) or str(value).isdecimal():
        value = f"{value}{bare}"
    match = re.fullmatch(r"(\d{1,15}(?:\.\d*)?) ?([a-z]*)", str(value).strip().lower())
    if not match or match[2] not in units or not 0 < float(match[1]) / units[match[2]] <= most:
        raise table.wrong_value(key, f"an amount such as {example}")
    return float(match[1]) / units[match[2]]


def with_cases(problem: Problem, data: DataFolder) -> Problem:
    settings, found = data.settings, data.found
    listed = _listed_subtasks(data, needs_answers=not problem.interactor)
    tables = [own.table for own in listed.values()]
    cases = [case for own in listed.values() for _, case in own.cases]
    notes = notes_on_keys(tables, (*_SHARED_KEYS, "type", "if", "cases"))
    notes += notes_on_keys(cases, (*_SHARED_KEYS, "input", "output"))
    if cases:
        tests, faults = [], []
        notes += data.notes_on_unlisted(test for own in listed.values() for test, _ in own.cases)
    else:
        tests = _add_by_name(found.tests, listed, settings)
        faults = found.faults if problem.interactor else found.faults_with_answers_needed()
        notes += found.notes

    subtasks, depends, names = [], {}, set[str]()
    points = filled_up([_score(own.table) for own in listed.values()], FULL_MARKS)
    for (number, own), worth in zip(listed.items(), points, strict=True):
        if not own.cases:
            raise settings.error("subtasks", f"has no tests for subtask {number}")
        own_tests = [_with_limits(test, case, own.table) for test, case in own.cases]
        for index, test in enumerate(own_tests):
            while test.name in names:  # subtasks may share a test, each with its own limits
                test = own_tests[index] = replace(test, name=f"{test.name}@{number}")
            names.add(test.name)
        tests += own_tests
        subtasks.append(_subtask(number, own, own_tests, worth))
        needed = own.table.values.get("if", [])
        depends[number] = list(map(str, needed if isinstance(needed, list) else [needed]))
    problem = problem._replace(
        tests=tuple(tests), test_faults=tuple(faults), notes=(*problem.notes, *notes)
    )
    if not subtasks:
        return problem
    return with_scoring(problem, Subtask("", with_dependencies(subtasks, depends, settings.path)))


def _listed_subtasks(data: DataFolder, needs_answers: bool) -> dict[str, _Listed]:
    settings, listed = data.settings, {}
    names = {test.input: test.name for test in data.found.tests}

    def test_of(case: Settings) -> TestCase:
        given = check_input_file(data.file(case, "input"))
        has_answer = needs_answers or case.values.get("output", "/dev/null") != "/dev/null"
        answer = check_input_file(data.file(case, "output")) if has_answer else None
        return TestCase(names.get(given) or given.name, given, answer)

    tables = settings.tables("subtasks")
    if settings.tables("cases"):
        tables = [Settings({"type": "sum", "cases": settings.values["cases"]}, settings.path)]
    for position, table in enumerate(tables, 1):
        if (number := str(table.values.get("id", position))) in listed:
            raise table.error("id", f"is {number}, as is that of another subtask")
        listed[number] = _Listed(table, [(test_of(case), case) for case in table.tables("cases")])
    return dict(sorted(listed.items(), key=lambda pair: pair[0].zfill(9)))


def _add_by_name(
    tests: list[TestCase], listed: dict[str, _Listed], settings: Settings
) -> list[TestCase]:
    """Puts `a2-3` in subtask 2, and `a3` in one that is summed. Returns those with no number."""
    nothing, unnumbered = Settings({}, settings.path), []
    for test in tests:
        if match := _NUMBERED.fullmatch(test.name):
            table = Settings({"type": "min" if match[1] else "sum"}, settings.path)
            own = listed.setdefault(str(int(match[1] or 1)), _Listed(table, []))
            own.cases.append((test, nothing))
        else:
            unnumbered.append(test)
    return unnumbered


def _with_limits(test: TestCase, case: Settings, subtask: Settings) -> TestCase:
    time = time_limit(case) or time_limit(subtask)
    memory = memory_limit(case) or memory_limit(subtask)
    return replace(test, overrides=Overrides(time=time, memory=memory))


def _score(table: Settings) -> float | None:
    return table.number("score", 0, MAX_POINTS, zero=True) or None


def _subtask(name: str, listed: _Listed, tests: list[TestCase], worth: float) -> Subtask:
    aggregate = cast(Aggregate, listed.table.choice("type", ("min", "sum", "max"), "min"))
    given = [_score(case) for _, case in listed.cases]
    points = filled_up(given, worth) if aggregate == "sum" else [own or worth for own in given]
    subtask = Subtask(name, tuple(map(Share, (test.name for test in tests), points)), aggregate)
    return subtask._replace(most=worth) if aggregate == "min" else subtask
