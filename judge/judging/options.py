"""The flags that several commands share."""

import math
from dataclasses import dataclass
from pathlib import Path

from judge.model.errors import UsageError
from judge.model.problem import MAX_MIB, MAX_SECONDS


@dataclass(frozen=True)
class Options:
    """The shared flags, each under its own name. None leaves the choice to the problem."""

    root: Path | None = None
    tests: Path | None = None
    group: str | None = None
    time_limit: float | None = None
    memory_limit: float | None = None
    output_limit: float | None = None
    checker: str | None = None
    float_tolerance: float | None = None
    interactor: Path | None = None
    validator: Path | None = None
    binary: bool = False
    language: str | None = None
    python: str | None = None
    sanitize: bool = False
    isolate: bool = False
    jobs: int | None = None

    def __post_init__(self) -> None:
        require_positive("--time-limit", self.time_limit, MAX_SECONDS)
        require_positive("--memory-limit", self.memory_limit, MAX_MIB)
        require_positive("--output-limit", self.output_limit, MAX_MIB)
        require_positive("--jobs", self.jobs)
        if self.float_tolerance is not None and not 0 <= self.float_tolerance < math.inf:
            raise UsageError(f"--float-tolerance must be 0 or more, not {self.float_tolerance:g}.")


def require_positive(flag: str, value: float | None, most: float = 1e9) -> None:
    if value is not None and not 0 < value <= most:
        raise UsageError(f"{flag} must be above 0 and at most {most:,.0f}, not {value:g}.")
