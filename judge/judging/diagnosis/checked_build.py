"""Runs a C or C++ solution under the sanitizers, and puts their first report in plain words."""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.analysis.syntax import Place
from judge.engine.worker import Worker
from judge.judging.diagnosis.experiments import Experiments
from judge.judging.diagnosis.findings import Finding, Strength
from judge.model.program import Program
from judge.model.translation import translate, translate_count
from judge.model.verdict import Cause, Verdict
from judge.model.words import join_sentences

# With this, a failed assertion of the library is followed by its calls, and so has a line.
_REPORT_ABORTS = ":handle_abort=1"
# A crash loses what is still in the buffer. Without one, the output shows how far it got.
_WITHOUT_BUFFER = b"""
#include <stdio.h>
__attribute__((constructor)) static void judge_unbuffer(void) { setvbuf(stdout, 0, _IONBF, 0); }
"""


class _Fault(NamedTuple):
    """One kind of report. The groups of its pattern are the arguments of its message."""

    pattern: str
    message: Callable[..., str]
    can_crash: bool = True  # If not, a crash has a line of its own, later in the run.


_EMPTY_CONTAINER = translate("This takes an item from a container that is empty.")
_INDEX_OUTSIDE_CONTAINER = translate(
    "An index is out of bounds here: it is negative, or past the end of the container."
)
_FAULTS = (
    _Fault(
        r"index (-?\d+) out of bounds for type '[^\[]*\[(\d+)\]",
        lambda index, size: translate(
            "The index {index} is out of bounds here: the array has a size of {size}.",
            index=index,
            size=size,
        ),
    ),
    _Fault(
        r"index (-?\d+) out of bounds",
        lambda index: translate("The index {index} is out of bounds here.", index=index),
    ),
    _Fault(
        r"signed integer overflow: (.+) cannot be represented in type 'int'",
        lambda expression: translate(
            "{expression} overflows here: the result doesn't fit in an `int`. If you need all of"
            " it, use `long long`.",
            expression=expression,
        ),
        can_crash=False,
    ),
    _Fault(
        r"signed integer overflow: (.+) cannot be represented",
        lambda expression: translate(
            "{expression} overflows here: the result doesn't fit even in 64 bits.",
            expression=expression,
        ),
        can_crash=False,
    ),
    _Fault(
        r"shift exponent (\d+) is too large for 32-bit",
        lambda bits: translate(
            "A shift by {bits} overflows here, as an `int` has 32 bits. Write `1LL << n` in place"
            " of `1 << n`.",
            bits=bits,
        ),
        can_crash=False,
    ),
    _Fault(
        r"runtime error: division by zero", lambda: translate("There is a division by zero here.")
    ),
    _Fault(
        r"not a valid value for type '(?:bool|_Bool)'",
        lambda: translate(
            "This reads a `bool` that was never set, or was overwritten. Inside a function, a"
            " variable or an array does not start as false by itself."
        ),
    ),
    _Fault(
        r"variable length array bound evaluates to non-positive",
        lambda: translate(
            "This array has a size of 0 or less. Is its size read only after this line?"
        ),
    ),
    _Fault(
        r"Assertion '!(?:this->)?empty\(\)' failed",
        lambda: _EMPTY_CONTAINER,
    ),
    _Fault(
        r"Assertion '__(?:n|pos) <=? (?:this->)?size\(\)' failed",
        lambda: _INDEX_OUTSIDE_CONTAINER,
    ),
    _Fault(
        r"-buffer-(?:over|under)flow(?s:.*)std::__unguarded_",
        lambda: translate(
            "`sort` goes out of the bounds of its array. Is its comparison true for equal items?"
            " It has to use `<`, and not `<=`."
        ),
    ),
    _Fault(
        r"-buffer-(?:over|under)flow|insufficient space for an object",
        lambda: translate(
            "This goes out of the bounds of an array. Is an index wrong, or the array too small?"
        ),
    ),
    _Fault(
        r"heap-use-after-free",
        lambda: translate(
            "This uses memory that has been freed. A pointer or a reference into a `vector` goes"
            " bad when the vector grows."
        ),
    ),
    _Fault(r"runtime error: .* null pointer", lambda: translate("This uses a null pointer.")),
)
# GCC on Windows has only the library's own checks, which name no line, and traps with no report.
_MESSAGES_OF_LIBRARY_CHECKS = {
    r"attempt to subscript container": _INDEX_OUTSIDE_CONTAINER,
    r"attempt to access an element in an\s+empty": _EMPTY_CONTAINER,
}
_TRAP = translate(
    "This line does something undefined, such as an index out of bounds or an integer overflow."
)


class CheckedRun(NamedTuple):
    """What the checked build has shown."""

    fault: str = ""  # This is a sentence, or "" if it found nothing that we can name.
    can_crash: bool = False
    place: Place | None = None  # Where it stopped.
    lost_lines: int = 0  # It printed these lines before that, and the solution's crash lost them.

    @property
    def note_on_lost_output(self) -> str:
        if not self.lost_lines:
            return ""
        return translate_count(
            "It had printed {count:,} line by then, but a crash loses the output that is still in"
            " the buffer.",
            "It had printed {count:,} lines by then, but a crash loses the output that is still in"
            " the buffer.",
            self.lost_lines,
        )


def run_checked(experiments: Experiments, worker: Worker) -> CheckedRun:
    """Run the failed test under the sanitizers. In another language, nothing is found."""
    failure = experiments.failure
    if not failure.is_native or not failure.program.language.sanitize_flags:
        return CheckedRun()
    is_silent_crash = failure.verdict is Verdict.RE and not failure.evidence.output
    program = _without_buffer(failure.program) if is_silent_crash else failure.program
    copy = experiments.built.build(program._replace(sanitize=True), worker)
    if copy.error:  # This compiler may have no sanitizers.
        return CheckedRun()
    options = copy.executable.env.get("ASAN_OPTIONS", "") + _REPORT_ABORTS
    # The copy has a longer time limit, which is of no use where the solution doesn't end.
    limits = copy.criteria.for_test(experiments.test).limits
    seconds = (failure.limits if failure.verdict is Verdict.TLE else limits).time
    environment = {"ASAN_OPTIONS": options}
    run = experiments.run(worker, copy, checked=False, environment=environment, time=seconds)
    # Writing a report is slow, so a short time limit may end the run in the middle of one.
    if run.result.verdict not in (Verdict.RE, Verdict.TLE) or not run.result.evidence:
        return CheckedRun()
    report = run.result.evidence.stderr
    lost_lines = len(run.output.splitlines()) if is_silent_crash else 0
    for fault in _FAULTS:
        if match := re.search(fault.pattern, report):
            # The report's own line is where its place is named. Earlier lines are the solution's.
            start = report.rfind("\n", 0, match.start()) + 1
            message = fault.message(*match.groups())
            return CheckedRun(
                message, fault.can_crash, failure.place_in(report[start:]), lost_lines
            )
    if run.result.verdict is Verdict.TLE:
        return CheckedRun()
    for pattern, message in _MESSAGES_OF_LIBRARY_CHECKS.items():
        if re.search(pattern, report):
            place = experiments.place_of_checked_crash(worker)
            return CheckedRun(message, can_crash=True, place=place, lost_lines=lost_lines)
    # After a crash, its own name and line say more than a trap does.
    if run.result.cause is Cause.TRAP and failure.verdict is not Verdict.RE:
        return CheckedRun(_TRAP, place=experiments.place_of_checked_crash(worker))
    _, _, calls = report.partition("ERROR: AddressSanitizer")
    return CheckedRun(place=failure.place_in(calls), lost_lines=lost_lines)


def possible_cause(experiments: Experiments, worker: Worker) -> Finding | None:
    """Find a fault in a run that did not crash, where it may or may not have done the harm."""
    checked = run_checked(experiments, worker)
    if not checked.fault or not checked.place:
        return None
    doubt = translate(
        "A run with --sanitize shows this on the same test. It may be the cause, so fix it first."
    )
    message = join_sentences(checked.fault, doubt)
    return Finding(Strength.POSSIBLE, experiments.failure.diagnosis(message, checked.place))


def _without_buffer(program: Program) -> Program:
    main_text = program.files[program.main] + _WITHOUT_BUFFER
    return program._replace(files={**program.files, program.main: main_text}, versions={})
