"""Counts the calls of a solution's own functions, in a run that is not timed."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.engine import drivers
from judge.engine.case import Rules, judge_case
from judge.engine.pool import Worker
from judge.model.errors import CompileError
from judge.model.problem import TestCase
from judge.model.program import Executable, Program
from judge.model.verdict import Verdict

MAX_CALLS = 5_000_000  # on one test, unless the user asks for more

_INSTRUMENT = (
    "-finstrument-functions",
    "-finstrument-functions-exclude-file-list=/include/,/include-fixed/",
    "-finstrument-functions-exclude-function-list=__static_initialization_and,_GLOBAL__,__tcf_",
)
_RUNTIME = "judge-count-calls.c"
_REPORT = re.compile(r"^judge-calls (\d+)(\+?)$", re.MULTILINE)
# Time only ends a loop that calls nothing. These leave ample room to reach the cap first.
_MIN_SECONDS, _TIME_FACTOR, _MEMORY_FACTOR, _MORE_MIB = 30, 10, 4, 64


class Uncountable(Exception):
    """The message is the end of a sentence that says why."""


class Calls(NamedTuple):
    number: int
    capped: bool  # the run was ended here, and would have made more


def build_counter(program: Program, build: Callable[[Program], Executable]) -> Executable:
    """The solution, made to report its calls."""
    language = program.language
    if language.family == "python":
        counter = drivers.driven(build(program), "count_calls.py")
        if isolation := counter.isolation:
            readable = (*isolation.readable, counter.source)
            counter = replace(counter, isolation=replace(isolation, readable=readable))
        return counter
    if language.family != "c":
        raise Uncountable("only Python, C and C++ sources can be counted")
    runtime = Path(drivers.__file__).with_name("count_calls.c").read_bytes()
    # Under another name it gets no precompiled header, which would be made anew for these flags.
    language = replace(
        language, name=f"counted {language.name}", flags=language.flags + _INSTRUMENT
    )
    instrumented = replace(
        program,
        language=language,
        files={**program.files, _RUNTIME: runtime},
        sources=(_RUNTIME, *program.sources),  # the compiler lists the last one's headers
        sanitize=False,
    )
    try:
        return build(instrumented)
    except CompileError:
        raise Uncountable("it doesn't compile with GCC's -finstrument-functions") from None


def count_calls(
    worker: Worker, counter: Executable, rules: Rules, test: TestCase, most: int = MAX_CALLS
) -> Calls:
    limits = rules.limits
    seconds = max(_MIN_SECONDS, _TIME_FACTOR * limits.time) * max(1, most / MAX_CALLS)
    relaxed_limits = replace(
        limits, time=seconds, memory=limits.memory * _MEMORY_FACTOR + _MORE_MIB
    )
    capped = replace(counter, env={**counter.env, "JUDGE_MAX_CALLS": str(most)})
    result = judge_case(
        worker, capped, replace(rules, limits=relaxed_limits), test, checked=False, quick=True
    )
    reports = _REPORT.findall(result.evidence.stderr if result.evidence else "")
    calls = Calls(int(reports[-1][0]), bool(reports[-1][1])) if reports else None
    if calls and (calls.capped or result.verdict is Verdict.AC):
        return calls
    if result.verdict is Verdict.AC:
        raise Uncountable(f"on {test.name} it left without running its exit handlers")
    raise Uncountable(f"the counting run got {result.verdict} on {test.name} ({result.detail})")
