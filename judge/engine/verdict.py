"""The one place where the measurements of a run become a verdict. Nothing here has side effects."""

import re
import signal

from judge.engine.launch import allowed_memory_bytes
from judge.model.execution import Command, Execution
from judge.model.problem import MIB, Limits
from judge.model.program import Executable
from judge.model.results import Check
from judge.model.translation import translate
from judge.model.verdict import Cause, Verdict
from judge.model.words import decoded, join_sentences, last_line

_STACK_OVERFLOW_DETAIL = translate("the stack ran out: endless recursion?")
_STACK_OVERFLOW_HINT = translate(
    "The stack ran out, which usually means endless recursion. In a search, the classic cause"
    " is a forgotten visited mark. A huge local array does it too; make that global."
)
_COSTLY_RECURSION_HINT = translate(
    "If the recursion is right, then its calls, or the data that it stores, need too much memory."
)
_RECURSION_LIMIT_DETAIL = translate("RecursionError: the stack ran out at Python's own limit")
_RECURSION_LIMIT_HINT = translate(
    "If the recursion is right and only deep, start with sys.setrecursionlimit(10**6). If it"
    " is endless, the classic cause in a search is a forgotten visited mark."
)
_STACK_CEILING_HINT = translate(
    "The problem allows a larger stack, so this may not be the solution's fault. Open a new"
    " shell without `ulimit -s`, or start Docker with `--ulimit stack=-1`."
)
_IDLE_HINT = translate("It used little CPU time, so it was sleeping or waiting for something.")
# A sanitizer or Rust prints this when the stack of the main thread runs out.
_MAIN_STACK_OVERFLOW = "AddressSanitizer: stack-overflow|^thread 'main'.* has overflowed its stack"
# A time-out is in doubt if the run waited for a core for this share of its wall limit.
_DOUBTFUL_CPU_WAIT_SHARE = 0.1


def decide(execution: Execution, executable: Executable, limits: Limits) -> Check | None:
    """Give a run the first of JE, MLE, OLE, TLE and RE that fits, or None if it was clean."""
    if execution.fault:
        return Check(Verdict.JE, execution.fault)
    # What a program that ends well writes to stderr is never held against it.
    stderr = decoded(execution.stderr) if execution.exit_code or execution.stop else ""
    language = executable.language
    allowed_bytes = allowed_memory_bytes(executable, limits)
    has_overflowed = _has_stack_run_out(execution, allowed_bytes, language.stack_overflow, stderr)
    if execution.memory_bytes > allowed_bytes or _matches(language.out_of_memory, stderr):
        return _memory_limit_exceeded(allowed_bytes, has_overflowed)
    if execution.stop in ("output", "stderr", "files"):
        return _output_limit_exceeded(execution, limits)
    if execution.stop == "processes":
        return Check(Verdict.RE, translate("stopped for starting too many processes"))
    if execution.stop == "cpu" or execution.cpu_seconds > limits.time:
        return Check(Verdict.TLE, translate("over the limit of {seconds:g} s", seconds=limits.time))
    if execution.stop == "wall":
        return _out_of_real_time(execution, limits)
    if not execution.exit_code:
        return None
    from judge.engine.crashes import describe_crash, is_stack_overflow

    crash = describe_crash(execution.exit_code, stderr, language)
    if check := _crash_under_stack_ceiling(execution, stderr, crash):
        return check
    if has_overflowed or is_stack_overflow(execution.exit_code):
        return _stack_overflow(stderr)
    return crash


def needs_rerun(execution: Execution, limits: Limits) -> bool:
    """Return whether a TLE may be due to other work on the machine."""
    if execution.stop == "wall":
        return execution.cpu_wait_seconds > _DOUBTFUL_CPU_WAIT_SHARE * limits.wall
    # A run that was not stopped ended within the short grace period after its limit.
    return not execution.stop and execution.cpu_seconds > limits.time


def describe_failure(execution: Execution, command: Command) -> str:
    """Say what went wrong with a program that is not a solution, as in "it wrote too much"."""
    if execution.fault:
        return translate("it can't be run: {reason}", reason=execution.fault)
    if execution.disk_full:
        return translate("the disk is full")
    if execution.stop in ("cpu", "wall"):
        seconds = round(command.cpu_seconds, 1)  # The limit grows a little with each byte to read.
        return translate("it did not finish within {seconds:g} s", seconds=seconds)
    if execution.stop == "memory":
        return translate("it used over {mib} MiB of memory", mib=command.memory_bytes // MIB)
    if execution.stop == "processes":
        return translate("it started too many processes")
    if execution.stop:
        return translate("it wrote too much")
    from judge.engine.crashes import describe_ending

    ending = describe_ending(execution.exit_code)
    message = last_line(decoded(execution.stderr))
    return translate("{message}: {reason}", message=ending, reason=message) if message else ending


def _matches(pattern: str, stderr: str) -> bool:
    """Return whether stderr holds a pattern. An empty pattern matches nothing."""
    return bool(pattern and stderr and re.search(pattern, stderr, re.MULTILINE))


def _has_stack_run_out(execution: Execution, limit_bytes: int, pattern: str, stderr: str) -> bool:
    """Return whether the stack took most of a limit, or stderr holds the pattern of an overflow."""
    return execution.stack_bytes > limit_bytes / 2 or _matches(pattern, stderr)


def _memory_limit_exceeded(allowed_bytes: int, has_overflowed: bool) -> Check:
    if has_overflowed:
        hint = join_sentences(_STACK_OVERFLOW_HINT, _COSTLY_RECURSION_HINT)
        return Check(Verdict.MLE, _STACK_OVERFLOW_DETAIL, hint=hint, cause=Cause.STACK_OVERFLOW)
    return Check(Verdict.MLE, translate("over the limit of {mib:g} MiB", mib=allowed_bytes / MIB))


def _out_of_real_time(execution: Execution, limits: Limits) -> Check:
    detail = translate("still running after {seconds:g} s of real time", seconds=limits.wall)
    if execution.cpu_seconds < limits.time / 2:
        return Check(Verdict.TLE, detail, hint=_IDLE_HINT, cause=Cause.IDLE)
    return Check(Verdict.TLE, detail)


def _output_limit_exceeded(execution: Execution, limits: Limits) -> Check:
    if execution.stop == "output" and limits.stderr_is_output:
        detail = translate("printed over {mib:g} MiB, counting stderr", mib=limits.output)
    elif execution.stop == "output":
        detail = translate("printed over {mib:g} MiB", mib=limits.output)
    elif execution.stop == "stderr":
        detail = translate("printed too much to stderr")
    else:
        detail = translate("wrote too much to files")
    return Check(Verdict.OLE, detail, hint=translate("Is it printing in an endless loop?"))


def _crash_under_stack_ceiling(execution: Execution, stderr: str, crash: Check) -> Check | None:
    """Explain a crash that may come from this machine's allowing less stack than the problem."""
    ceiling_bytes = execution.stack_ceiling
    if not ceiling_bytes:
        return None
    mib = ceiling_bytes / MIB
    if _has_stack_run_out(execution, ceiling_bytes, _MAIN_STACK_OVERFLOW, stderr):
        detail = translate("the stack ran out at {mib:g} MiB, this machine's hard limit", mib=mib)
        return Check(Verdict.JE, detail, hint=_STACK_CEILING_HINT)
    was_stack_measured = execution.stack_bytes != 0
    if execution.exit_code == -signal.SIGSEGV and not was_stack_measured:
        remark = translate("The stack ends at {mib:g} MiB, this machine's hard limit.", mib=mib)
        return crash._replace(hint=join_sentences(crash.hint, remark))
    return None


def _stack_overflow(stderr: str) -> Check:
    if "RecursionError" in stderr:
        hint = _RECURSION_LIMIT_HINT
        return Check(Verdict.RE, _RECURSION_LIMIT_DETAIL, hint=hint, cause=Cause.RECURSION_LIMIT)
    hint = _STACK_OVERFLOW_HINT
    return Check(Verdict.RE, _STACK_OVERFLOW_DETAIL, hint=hint, cause=Cause.STACK_OVERFLOW)
