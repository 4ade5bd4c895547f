"""What a stress test is asked to do, and what it finds."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from judge.judging.adding import AddResult
from judge.judging.probe import Probe
from judge.model.results import CaseResult
from judge.model.verdict import Verdict


class Plan(NamedTuple):
    """The flags that only stress has."""

    against: str | None = None
    generator: Path | None = None
    seconds: float = 10.0
    seed: int = 1
    size: int | None = None
    slowest: bool = False
    save: bool = False


@dataclass(frozen=True)
class Finding:
    """An input, shrunk if it shows a failure. `seed` and `size` made the one that it came from."""

    result: CaseResult
    seed: int
    size: int = 0
    input: str = ""
    expected: str = ""
    output: str = ""
    drawing: str = ""
    cases: int = 0  # 0 where the problem can't split an input
    keeps_state: bool = False  # it took several cases, each of which passes alone
    original_bytes: int = 0
    repeatable: bool = False  # the generator gives the same input for the same arguments
    folder: Path | None = None  # holds it as a test, until the cache is cleared; None for CE

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict


@dataclass(frozen=True)
class StressResult:
    solution: str
    rounds: int
    seconds: float
    failure: Finding | None = None
    slowest: Finding | None = None
    notes: tuple[str, ...] = ()
    interrupted: bool = False
    saved: AddResult | None = None
    distinct: int = 0  # inputs
    conclusive: bool = True  # if not, the notes say why it means little that nothing failed


class Round(NamedTuple):
    seed: int
    size: int
    probe: Probe
