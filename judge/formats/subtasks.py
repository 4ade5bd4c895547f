"""The steps that all formats share in turning their points into a problem's scoring."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from judge.model.errors import UsageError, did_you_mean
from judge.model.problem import Problem
from judge.model.scores import Aggregate, Share, Subtask


def subtask_of(name: str, tests: Sequence[str], points: float, aggregate: Aggregate) -> Subtask:
    """A subtask that is worth `points`. In a sum, its tests have equal shares."""
    each = points / len(tests) if aggregate == "sum" and tests else points
    return Subtask(name, tuple(Share(test, each) for test in tests), aggregate)


def filled_up(points: Sequence[float | None], total: float) -> list[float]:
    """Shares what is left of `total` among those with no points, in whole numbers: 33, 33, 34."""
    if not (lacking := points.count(None)):
        return [own or 0 for own in points]
    each, extra = divmod(max(0, total - sum(filter(None, points))), lacking)
    shares = (each + min(1, max(0, extra - after)) for after in reversed(range(lacking)))
    return [next(shares) if own is None else own for own in points]


def with_dependencies(
    subtasks: Sequence[Subtask], depends: Mapping[str, Sequence[str]], where: object
) -> tuple[Subtask, ...]:
    """Has each subtask need the tests of those that it depends on, directly or through others."""
    by_name = {subtask.name: subtask for subtask in subtasks}
    for name, others in depends.items():
        for other in (other for other in others if other not in by_name):
            raise UsageError(
                f"{where}: the subtask '{name}' depends on '{other}', which is no subtask"
                + did_you_mean(other, by_name)
            )
    try:
        order = list(TopologicalSorter(depends).static_order())
    except CycleError as error:
        circle = " → ".join(reversed(error.args[1]))
        raise UsageError(f"{where}: subtasks depend on each other in a circle: {circle}.") from None
    for name in order:
        needed = (by_name[other] for other in depends.get(name, ()))
        tests = dict.fromkeys(test for other in needed for test in (*other.needs, *other.tests))
        by_name[name] = by_name[name]._replace(needs=tuple(tests))
    return tuple(by_name.values())


def with_scoring(problem: Problem, scoring: Subtask) -> Problem:
    """Gives the problem its scoring, and tells each test what it is worth."""
    points = dict(scoring.shares())
    tests = (
        replace(test, overrides=test.overrides._replace(points=points.get(test.name)))
        for test in problem.tests
    )
    return problem._replace(scoring=scoring, tests=tuple(tests))
