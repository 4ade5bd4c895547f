"""Counts the calls of a solution's own functions, in a run that is not timed."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from judge.engine.case import Rules, judge_case
from judge.engine.launch import with_driver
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
_RUNTIMES = Path(__file__).with_name("runtime")
_C_RUNTIME, _COUNT_FILE = "judge-count-calls.c", ".judge-calls"
# Time only ends a loop that calls nothing. These leave plenty of room to reach the cap first.
_MIN_SECONDS, _TIME_FACTOR, _MEMORY_FACTOR, _MORE_MIB = 30, 10, 4, 64


class Uncountable(Exception):
    """A solution's calls can't be counted. The message is the end of a sentence that says why."""


class Calls(NamedTuple):
    number: int
    capped: bool  # the run was ended here, and would have made more


def build_counter(program: Program, build: Callable[[Program], Executable]) -> Executable:
    """Builds a copy of the solution that writes its number of calls to a file."""
    language = program.language
    if language.family == "python":
        return with_driver(build(program), _RUNTIMES / "count_calls.py")
    if language.family != "c":
        raise Uncountable("only Python, C and C++ sources can be counted")
    # Under another name it gets no precompiled header, which these flags would need anew.
    language = replace(
        language, name=f"counted {language.name}", flags=language.flags + _INSTRUMENT
    )
    instrumented = replace(
        program,
        language=language,
        files={**program.files, _C_RUNTIME: (_RUNTIMES / "count_calls.c").read_bytes()},
        sources=(*program.sources, _C_RUNTIME),
        sanitize=False,
    )
    try:
        return build(instrumented)
    except CompileError:
        raise Uncountable("it doesn't compile with GCC's -finstrument-functions") from None


def count_calls(
    worker: Worker, counter: Executable, rules: Rules, test: TestCase, cap: int
) -> Calls:
    """Runs a program from `build_counter` on one test."""
    limits, report = rules.limits, worker.file("calls")
    seconds = max(_MIN_SECONDS, _TIME_FACTOR * limits.time) * max(1, cap / MAX_CALLS)
    relaxed = rules.with_limits(time=seconds, memory=limits.memory * _MEMORY_FACTOR + _MORE_MIB)
    env = {**counter.env, "JUDGE_MAX_CALLS": str(cap), "JUDGE_COUNT_FILE": _COUNT_FILE}
    counter, wanted = replace(counter, env=env), {_COUNT_FILE: report}
    result = judge_case(worker, counter, relaxed, test, checked=False, quick=True, files_out=wanted)
    count = report.read_bytes() if report.exists() else b""
    number, capped = count.removesuffix(b"+"), count.endswith(b"+")
    if number.isdigit() and (capped or result.verdict is Verdict.AC):
        return Calls(int(number), capped)
    if result.verdict is Verdict.AC:
        raise Uncountable(f"on {test.name} it ended without running its exit handlers")
    raise Uncountable(f"the counting run got {result.verdict} on {test.name} ({result.detail})")
