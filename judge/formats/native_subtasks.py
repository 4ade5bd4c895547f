"""Reads `[[subtask]]` and `[test]` of problem.toml: points, and the limits of single tests."""

from dataclasses import replace

from judge.files.settings import Settings
from judge.formats.subtasks import subtask_of, with_dependencies, with_scoring
from judge.model.errors import did_you_mean
from judge.model.problem import MAX_MIB, MAX_SECONDS, Overrides, Problem
from judge.model.scores import MAX_POINTS, Subtask

_LIMITS = ("time_limit", "memory_limit")


def with_subtasks(problem: Problem, settings: Settings) -> Problem:
    """A name that fits no test is only a fault, so that the test can still be added."""
    groups, faults = _groups(settings), list(problem.test_faults)
    overrides = {group: _with_limits(Overrides(), table) for group, table in groups.items()}
    own: dict[str, Overrides] = {}
    names, subtasks = [test.name for test in problem.tests], []
    for group, table in groups.items():
        tests = [test.name for test in problem.tests if test.within(group)]
        if not tests:
            how = f"add one with `judge add {problem.id} --group {group}`"
            faults.append(f"{table.place('group')} is '{group}', which has no tests; {how}")
        own |= dict.fromkeys(tests, overrides[group])
        points = table.number("points", 0, MAX_POINTS, zero=True)
        summed = table.choice("aggregate", ("min", "sum"), "min") == "sum"
        subtasks.append(subtask_of(group, tests, points, "sum" if summed else "min"))
    single = settings.table("test")
    for name in single.values:
        (table := single.table(name)).allow_only(_LIMITS)
        own[name] = _with_limits(own.get(name, Overrides()), table)
        if name not in names:
            faults.append(f"{single.place(name)} is no test{did_you_mean(name, names)}".rstrip("."))
    # Easy subtasks come first, and so the first failure is on an easy test.
    places = {test: place for place, subtask in enumerate(subtasks, 1) for test in subtask.tests}
    ordered = sorted(problem.tests, key=lambda test: places.get(test.name, 0))
    limited = (replace(test, overrides=own.get(test.name, Overrides())) for test in ordered)
    problem = problem._replace(tests=tuple(limited), overrides=overrides, test_faults=tuple(faults))
    if not subtasks:
        return problem
    depends = {g: [other.strip("/") for other in t.texts("depends")] for g, t in groups.items()}
    return with_scoring(problem, Subtask("", with_dependencies(subtasks, depends, settings.path)))


def _groups(settings: Settings) -> dict[str, Settings]:
    groups: dict[str, Settings] = {}
    for table in settings.tables("subtask"):
        table.allow_only(("group", "points", "aggregate", "depends", *_LIMITS))
        for key in (key for key in ("group", "points") if key not in table.values):
            raise table.error(key, "is missing")
        if not (group := table.text("group").strip("/")):
            raise table.wrong_value("group", "the name of a folder of tests")
        for other in groups:
            if f"{group}/".startswith(f"{other}/") or other.startswith(f"{group}/"):
                raise table.error("group", f"is '{group}', so it shares tests with '{other}'")
        groups[group] = table
    return groups


def _with_limits(overrides: Overrides, table: Settings) -> Overrides:
    return overrides._replace(
        time=table.number_if_given("time_limit", MAX_SECONDS) or overrides.time,
        memory=table.number_if_given("memory_limit", MAX_MIB) or overrides.memory,
    )
