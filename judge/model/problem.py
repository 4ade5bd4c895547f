"""A problem as the engine sees it, whatever format it was read from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from judge.model.verdict import Expectation

MIB = 1 << 20
MAX_SECONDS, MAX_MIB = 86_400, 1 << 20  # the largest limits that can be set
BUILT_IN_CHECKERS = ("lines", "tokens", "exact")
ALL_GROUPS = "all"


@dataclass(frozen=True)
class Limits:
    time: float = 2.0  # CPU seconds
    memory: float = 256  # MiB, peak resident
    output: float = 64  # MiB
    tool_time: float = 10.0  # seconds for a checker, validator, generator or interactor

    @property
    def wall(self) -> float:
        return 3 * self.time


class Tool(NamedTuple):
    """A problem's own program: a checker, an interactor or a validator."""

    path: Path
    convention: Literal["testlib", "kattis"] = "testlib"


@dataclass(frozen=True)
class Comparison:
    """A built-in checker."""

    mode: str = "lines"
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    ignore_case: bool = False
    presentation_errors: bool = True  # otherwise a wrong layout is WA

    @property
    def tolerant(self) -> bool:
        return self.absolute_tolerance is not None or self.relative_tolerance is not None


@dataclass(frozen=True)
class TestCase:
    __test__ = False  # not a class of tests, whatever pytest makes of the name

    name: str  # with its group, as in "hard/worst"
    input: Path
    answer: Path | None
    comparison: Comparison | None = None  # in place of the problem's
    checker_args: tuple[str, ...] = ()
    validator_args: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by name, or ""

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0]

    def within(self, group: str) -> bool:
        return self.name.startswith(f"{group}/")


class DerivedLimit(NamedTuple):
    """A time limit that follows from the slowest run of some solutions."""

    multiplier: float
    resolution: float  # the limit is a whole multiple of this
    solutions: tuple[str, ...]


@dataclass(frozen=True)
class Problem:
    id: str
    title: str = ""
    limits: Limits = Limits()
    derived_limit: DerivedLimit | None = None
    comparison: Comparison = Comparison()
    checker: Tool | None = None
    interactor: Tool | None = None
    binary: bool = False  # tests are fed byte for byte
    tests: tuple[TestCase, ...] = ()
    test_faults: tuple[str, ...] = ()  # test files that are ambiguous or lack a partner
    optional_groups: tuple[str, ...] = ()
    validators: tuple[Tool, ...] = ()
    generator: Path | None = None
    stress_sizes: tuple[int, int] | None = None
    case_hooks: Path | None = None
    statements: Mapping[str, Path] = field(default_factory=dict)  # by language code
    solutions: Mapping[str, Path] = field(default_factory=dict)  # by name
    expectations: Mapping[str, Expectation] = field(default_factory=dict)
    reference: str | None = None
    ladder: tuple[str, ...] = ()
    ladder_group: str | None = None
    test_folder: Path | None = None  # where new tests go; None where it is read-only
    package: bool = False  # made for another judge, and used where it lies
    notes: tuple[str, ...] = ()  # what the problem asks for and the judge leaves out
    unsupported: str = ""  # why no verdict could be trusted
