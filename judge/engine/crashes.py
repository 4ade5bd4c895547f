"""Says how a program crashed, from its exit code and its stderr. A clean run never loads this."""

import re
import signal

from judge.engine import windows_crashes
from judge.model.program import Language
from judge.model.results import Check
from judge.model.translation import translate
from judge.model.verdict import Cause, Verdict

_HUGE_ALLOCATION_HINT = translate(
    "It asked for more memory than there is. Check the size that it asks for."
)
_HINTS_BY_SIGNAL = {
    "SIGSEGV": translate(
        "SIGSEGV usually comes from an index out of range, or a null or stale pointer."
    ),
    "SIGBUS": translate("SIGBUS usually comes from a bad pointer."),
    "SIGFPE": translate("SIGFPE usually comes from an integer division by zero."),
    "SIGABRT": translate(
        "SIGABRT usually comes from a failed assert, an uncaught exception or a damaged heap."
    ),
    "SIGILL": translate(
        "SIGILL usually comes from a function that ends without its return, or other undefined"
        " behaviour."
    ),
    "SIGTRAP": translate(
        "SIGTRAP usually comes from a function that ends without its return, or other undefined"
        " behaviour."
    ),
    "SIGKILL": translate(
        "SIGKILL usually comes from something outside the judge, such as the system running out of"
        " memory."
    ),
    "SIGPIPE": translate("SIGPIPE usually comes from a write to a pipe that nobody reads."),
}
# These are the system's own words, which it gives only in English.
_MEANINGS_BY_SIGNAL = {
    "SIGSEGV": translate("segmentation fault"),
    "SIGBUS": translate("bus error"),
    "SIGFPE": translate("floating point exception"),
    "SIGABRT": translate("aborted"),
    "SIGILL": translate("illegal instruction"),
    "SIGKILL": translate("killed"),
}
_CAUSES_BY_SIGNAL = {"SIGSEGV": Cause.SEGMENTATION_FAULT, "SIGBUS": Cause.BUS_ERROR}

# Each alternative has one group, which holds the error's message.
_ERROR_MESSAGE = re.compile(
    # AddressSanitizer, without the place if that is in its own source
    r"^SUMMARY: \w+: (\S+(?= \S*/libsanitizer/)|.+)"
    r"|runtime error: (.+)"  # UndefinedBehaviorSanitizer
    r"|panicked at .*\n(.+)"  # Rust
    r"|^panic: (.+)"  # Go
    # Java, Python and JavaScript
    r'|^(?:Exception in thread "\w+" )?([\w.$]*(?:Error|Exception|Interrupt)\b.*)'
    r"|^ *what\(\): +(.+)"  # C++
    r"|(Assertion .+ failed)"  # C
    r"|^(Assertion failed: .+|Expression: .+)",  # C on Windows
    re.MULTILINE,
)


def is_stack_overflow(exit_code: int) -> bool:
    """Return whether the exit code alone shows that the stack ran out, as it does on Windows."""
    return exit_code == -windows_crashes.STACK_OVERFLOW


def describe_ending(exit_code: int) -> str:
    """Say how a program that is not a solution ended, as in "it was killed by SIGSEGV"."""
    if crash := windows_crashes.find_crash(exit_code):
        return translate("it crashed: {crash}", crash=crash.name)
    if exit_code < 0:
        return translate("it was killed by {signal}", signal=_signal_name(-exit_code))
    return translate("it ended with exit code {code}", code=exit_code)


def describe_crash(exit_code: int, stderr: str, language: Language) -> Check:
    """Return the RE of a solution whose exit code is not 0."""
    error = _error_message(stderr, language)
    if exit_code > 0:
        return _exited_with_error(exit_code, stderr, error)
    if crash := windows_crashes.find_crash(exit_code):
        return Check(Verdict.RE, crash.name, hint=crash.hint, cause=crash.cause)
    return _killed_by_signal(-exit_code, stderr, error)


def _error_message(stderr: str, language: Language) -> str:
    """Return the message of the error that ended the program, or "" if stderr shows none."""
    messages = [match[match.lastindex or 0].strip() for match in _ERROR_MESSAGE.finditer(stderr)]
    if not messages:
        return ""
    # Where one error has led to another, Python prints the final one last, and others first.
    return messages[-1] if language.family == "python" else messages[0]


def _exited_with_error(exit_code: int, stderr: str, error: str) -> Check:
    if error:
        hint = _HUGE_ALLOCATION_HINT if error.startswith("MemoryError") else ""
        return Check(Verdict.RE, error, hint=hint)
    hint = "" if stderr.strip() else translate("A solution must end with exit code 0.")
    detail = translate("exit code {code}", code=exit_code)
    return Check(Verdict.RE, detail, hint=hint, cause=Cause.EXIT_CODE)


def _killed_by_signal(signal_number: int, stderr: str, error: str) -> Check:
    name = _signal_name(signal_number)
    hint = _HUGE_ALLOCATION_HINT if "bad_alloc" in stderr else _HINTS_BY_SIGNAL.get(name, "")
    system_meaning = (signal.strsignal(signal_number) or "").lower()
    meaning = error or _MEANINGS_BY_SIGNAL.get(name, system_meaning)
    detail = translate("{signal}: {meaning}", signal=name, meaning=meaning)
    return Check(Verdict.RE, detail, hint=hint, cause=_CAUSES_BY_SIGNAL.get(name, Cause.OTHER))


def _signal_name(signal_number: int) -> str:
    try:
        return signal.Signals(signal_number).name
    except ValueError:
        return translate("signal {number}", number=signal_number)
