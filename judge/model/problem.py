"""A problem as the engine sees it, whatever format it was read from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from judge.model import EMPTY
from judge.model.program import Program
from judge.model.scores import ExpectedScore, Subtask
from judge.model.verdict import ACCEPTED, Expectation

MIB = 1 << 20
MAX_SECONDS, MAX_MIB = 86_400, 1 << 20  # the largest limits that can be set
MAX_SIZE = 1 << 64  # of what a generator is asked for, and of its seed
BUILT_IN_CHECKERS = ("lines", "tokens", "exact")
CHECKER_STYLES = ("testlib", "kattis", "cms", "lemon", "hustoj")
ALL_GROUPS = "all"


@dataclass(frozen=True)
class Limits:
    """What one run of a solution may use."""

    time: float = 2.0  # CPU seconds
    memory: float = 256  # MiB, peak resident
    output: float = 64  # MiB
    tool_time: float = 10.0  # seconds for a checker, validator, generator or interactor
    stderr_is_output: bool = False

    @property
    def wall(self) -> float:
        return 3 * self.time


class NamedFiles(NamedTuple):
    """The files in its working folder that a solution uses in place of stdin and stdout."""

    input: str = ""
    output: str = ""
    optional: bool = False  # it may use the streams all the same


class Tool(NamedTuple):
    """A problem's own program: a checker, an interactor or a validator."""

    path: Path
    convention: str = "testlib"  # a key of CONVENTIONS
    program: Program | None = None  # its sources, where they don't lie at `path`
    headers: tuple[Path, ...] = ()  # from elsewhere, to be put beside its source


class Comparison(NamedTuple):
    """A built-in checker."""

    mode: str = "lines"
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None
    ignore_case: bool = False
    presentation_errors: bool = True  # otherwise a wrong layout is WA
    chosen: bool = False  # someone asked for it, so it also reads what an interactor writes

    @property
    def tolerant(self) -> bool:
        return self.absolute_tolerance is not None or self.relative_tolerance is not None


class Overrides(NamedTuple):
    """What a problem sets for one test, or for a group of tests."""

    comparison: Comparison | None = None  # in place of the problem's
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[tuple[str, tuple[str, ...]], ...] = ()  # by validator, or "" for all
    time: float | None = None
    memory: float | None = None
    points: float | None = None  # the most that a checker may give


_NO_OVERRIDES = Overrides()


@dataclass(frozen=True)
class TestCase:
    """A test: one input file and its answer."""

    __test__ = False  # not a class of tests, whatever pytest makes of the name

    name: str  # with its group, as in "hard/worst"
    input: Path
    answer: Path | None
    overrides: Overrides = _NO_OVERRIDES

    @property
    def group(self) -> str:
        return self.name.rpartition("/")[0]

    def within(self, group: str) -> bool:
        return self.name.startswith(f"{group}/")


class TestPlace(NamedTuple):
    """Where a problem's tests are changed."""

    folder: Path
    plain: bool = False  # it is the user's own, so new files follow the naming that is there
    has_groups: bool = True
    prefix: str = ""  # of each name, where problems share the folder


class ToolTest(NamedTuple):
    """An input, or an output for it, that the problem's own programs must accept or reject."""

    test: TestCase
    output: Path | None
    valid: bool


class DerivedLimit(NamedTuple):
    """A time limit that follows from the slowest run of some solutions."""

    multiplier: float
    resolution: float  # the limit is a whole multiple of this
    solutions: tuple[str, ...]
    python: str | None = None  # the interpreter that they are run with


class Problem(NamedTuple):
    """All that is known of a problem. Its format's reader has settled every rule."""

    id: str
    title: str = ""
    limits: Limits = Limits()
    derived_limit: DerivedLimit | None = None
    comparison: Comparison = Comparison()
    checker: Tool | None = None
    interactor: Tool | None = None
    binary: bool = False  # tests are fed byte for byte
    files: NamedFiles = NamedFiles()
    scoring: Subtask | None = None
    std: str = ""  # the C or C++ standard of its solutions
    tests: tuple[TestCase, ...] = ()
    test_faults: tuple[str, ...] = ()  # test files that are ambiguous or lack a partner
    optional_groups: tuple[str, ...] = ()
    # For tests that the problem doesn't hold, such as generated ones: by group, or "" for any.
    overrides: Mapping[str, Overrides] = EMPTY
    validators: tuple[Tool, ...] = ()
    tool_tests: tuple[ToolTest, ...] = ()
    generator: Path | None = None
    stress_sizes: tuple[int, int] | None = None
    case_hooks: Path | None = None
    statements: Mapping[str, Path] = EMPTY  # by language code
    solutions: Mapping[str, Path] = EMPTY  # by name
    expectations: Mapping[str, Expectation] = EMPTY
    expected_scores: Mapping[str, ExpectedScore] = EMPTY
    reference: str | None = None
    ladder: tuple[str, ...] = ()
    ladder_group: str | None = None
    test_place: TestPlace | None = None
    read_only: str = ""  # why there is no such place
    read_from: tuple[Path, ...] = ()  # the files beside a solution or its tests that set limits
    duplicates_allowed: bool = False  # two tests may have the same input
    optional_programs: bool = False  # solutions and validators that can't run here are left out
    why_unusable: Callable[[Program], str | None] | None = None  # finds those before they run
    notes: tuple[str, ...] = ()  # what the problem asks for and the judge leaves out
    unsupported: str = ""  # why no verdict could be trusted

    @property
    def accepted(self) -> list[str]:
        """The solutions that are stated AC."""
        return [name for name, e in self.expectations.items() if e.verdicts == ACCEPTED.verdicts]

    @property
    def groups(self) -> list[str]:
        """The groups, after "" for none."""
        return sorted({"", *self.optional_groups, *(test.group for test in self.tests)})

    def new_test(
        self, input: Path, answer: Path | None = None, name: str = "input", group: str = ""
    ) -> TestCase:
        """Makes a test of other files, to be judged as the problem's own tests are."""
        name = f"{group}/{name}" if group else name
        overrides = self.overrides.get(name.rpartition("/")[0]) or self.overrides.get("")
        return TestCase(name, input, answer, overrides or _NO_OVERRIDES)
