"""What a command's logic tells its display while it works."""

from collections.abc import Callable
from typing import NamedTuple

from judge.model.results import CaseResult, Submission


class Progress(NamedTuple):
    activity: str
    done: float = 0
    total: float | None = None
    note: str = ""


class Judging(NamedTuple):
    """A solution is built, and its tests are under way."""

    submission: Submission  # with no cases yet
    tests: tuple[str, ...]


Event = Progress | Judging | CaseResult
Listener = Callable[[Event], None]


def ignore(event: Event) -> None:
    """The listener of a caller that wants only the result."""
