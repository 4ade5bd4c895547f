"""The unit of judging that every workflow goes through: one program on one test."""

import os
import signal
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from judge.checkers import excerpts
from judge.checkers.builtin import compare
from judge.engine.launch import solution_command
from judge.engine.pool import Worker
from judge.engine.verdict import Ruling, decide, doubtful
from judge.files import text
from judge.model.errors import JudgeError, describe_os_error
from judge.model.execution import Command, Execution
from judge.model.problem import Comparison, Limits, TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult, Check, Evidence
from judge.model.verdict import Verdict
from judge.model.words import decoded

if TYPE_CHECKING:
    from judge.engine.tools import BuiltTool

OUTPUT = "output"  # the worker's file that holds the last run's output, until its next run
_FLUSH_HINT = (
    "Both sides were waiting for each other. Flush after each line that you print:"
    " print(..., flush=True), fflush(stdout) or cout << endl."
)
_SILENCE_HINT = (
    "Nothing reached stdout. Does it read or write files? Put any freopen inside"
    " #ifndef ONLINE_JUDGE."
)
_BUSY_INTERACTOR = 0.25  # of the solution's wall limit


@dataclass(frozen=True)
class Rules:
    """All that a verdict depends on, beside the program and the test."""

    limits: Limits
    comparison: Comparison
    checker: "BuiltTool | None" = None
    interactor: "BuiltTool | None" = None
    binary: bool = False

    def with_limits(self, **limits: float) -> "Rules":
        return replace(self, limits=replace(self.limits, **limits))


class _Attempt(NamedTuple):
    execution: Execution
    ruling: Ruling | None
    doubtful: bool
    word: Check | None = None  # the interactor's
    transcript: tuple[tuple[str, str], ...] = ()
    slow_partner: bool = False


def judge_case(
    worker: Worker,
    executable: Executable,
    rules: Rules,
    test: TestCase,
    *,
    checked: bool = True,
    quick: bool = False,
    warm: bool = False,
    files_in: Mapping[str, Path] | None = None,
    files_out: Mapping[str, Path] | None = None,
) -> CaseResult:
    """Runs one program on one test and returns its verdict.

    Without `checked`, AC means only a clean run. With `quick`, nothing is run twice. `warm` allows
    a warm fork. `files_in` and `files_out` are as in Command.
    """
    try:
        fed = text.cleaned(test.input, worker.file("input"), rules.binary)
        command = solution_command(executable, rules.limits, fed, worker.file(OUTPUT), warm)
        command.files_in.update({name: str(path) for name, path in (files_in or {}).items()})
        command.files_out.update({name: str(path) for name, path in (files_out or {}).items()})
        return _Case(worker, executable, rules, test, fed, command).judge(checked, quick)
    except (JudgeError, OSError) as error:
        cause = describe_os_error(error) if isinstance(error, OSError) else str(error)
        return CaseResult(test.name, Verdict.JE, detail=cause)


def check_output(
    worker: Worker, rules: Rules, test: TestCase, fed: Path, output: Path
) -> tuple[Check, str]:
    """The checker's word on an output for the input `fed`, and its stderr if it broke down."""
    comparison = test.comparison or rules.comparison
    answer = test.answer
    if answer is None and not rules.interactor:
        raise JudgeError(f"test '{test.name}' has no answer")
    if rules.checker:
        from judge.engine import tools

        files = {"input": fed, "output": output, "answer": _clean_answer(worker, rules, test)}
        return tools.check(worker, rules.checker, files, test.checker_args)
    assert answer
    # The other ways of comparing see through line ends by themselves.
    if not rules.binary and comparison.mode != "exact" and text.needs_conversion(answer):
        answer = _clean_answer(worker, rules, test)
    return compare(output, answer, comparison), ""


def _clean_answer(worker: Worker, rules: Rules, test: TestCase) -> Path:
    if test.answer is None:
        return Path(os.devnull)
    return text.cleaned(test.answer, worker.file("answer"), rules.binary)


class _Case:
    def __init__(
        self,
        worker: Worker,
        executable: Executable,
        rules: Rules,
        test: TestCase,
        fed: Path,
        command: Command,
    ) -> None:
        self._worker, self._executable, self._rules, self._test = worker, executable, rules, test
        self._fed, self._output, self._command = fed, worker.file(OUTPUT), command

    def judge(self, checked: bool, quick: bool) -> CaseResult:
        attempt = self._attempt(self._command)
        rerun = attempt.doubtful and not quick
        if rerun:
            wall = self._command.wall_seconds + attempt.slow_partner * self._rules.limits.tool_time
            with self._worker.turns.alone():
                attempt = self._attempt(replace(self._command, patient=True, wall_seconds=wall))
        elif attempt.execution.exit_code == -signal.SIGSEGV and not quick and not attempt.word:
            attempt = self._with_stack_measured(attempt)
        execution, ruling = attempt.execution, attempt.ruling
        word, checker_stderr = attempt.word or Check(Verdict.AC), ""
        if ruling:
            word = Check(ruling.verdict, ruling.detail)
        elif checked and word.verdict is Verdict.AC and (self._rules.checker or not attempt.word):
            word, checker_stderr = check_output(
                self._worker, self._rules, self._test, self._fed, self._output
            )
        # A full disk cuts the output short, and may crash the program that writes it.
        if execution.disk_full and (
            word.verdict in (Verdict.WA, Verdict.PE, Verdict.RE) or not checked
        ):
            word = Check(Verdict.JE, f"the disk that holds {self._output.parents[1]} is full")
        return CaseResult(
            name=self._test.name,
            verdict=word.verdict,
            cpu_ms=execution.cpu_seconds * 1000,
            wall_ms=execution.wall_seconds * 1000,
            memory_kib=execution.memory_bytes >> 10,
            detail=word.detail,
            rerun=rerun,
            evidence=self._evidence(attempt, word, checker_stderr, checked),
        )

    def _attempt(self, command: Command) -> _Attempt:
        if self._rules.interactor:
            return self._conversation(command, self._rules.interactor)
        execution = self._worker.run(command, isolated=self._executable.isolation is not None)
        return self._ruled(execution)

    def _ruled(self, execution: Execution) -> _Attempt:
        ruling = decide(execution, self._executable, self._rules.limits)
        too_slow = ruling is not None and ruling.verdict is Verdict.TLE
        return _Attempt(execution, ruling, too_slow and doubtful(execution, self._rules.limits))

    def _with_stack_measured(self, attempt: _Attempt) -> _Attempt:
        """A crashed process has no stack left to measure, so it is crashed again under watch."""
        traced = self._attempt(replace(self._command, traced=True))
        return self._ruled(replace(attempt.execution, stack_bytes=traced.execution.stack_bytes))

    def _conversation(self, command: Command, interactor: "BuiltTool") -> _Attempt:
        from judge.engine import tools
        from judge.engine.conversation import converse

        worker, limits = self._worker, self._rules.limits
        self._output.write_bytes(b"")
        answer = _clean_answer(worker, self._rules, self._test)
        files = {"input": self._fed, "output": self._output, "answer": answer}
        theirs = tools.checker_command(worker, interactor, files, self._test.checker_args)
        # It waits for as long as the solution may take, and then has its own time.
        waiting = command.wall_seconds * (12 if command.patient else 1)
        theirs = replace(theirs, wall_seconds=theirs.wall_seconds + waiting, piped=True)

        def word_of(execution: Execution) -> Check:
            return tools.read_word(worker, interactor, "interactor", execution, theirs)

        isolated = self._executable.isolation is not None
        talk = converse(worker, command, theirs, isolated, lambda e: not word_of(e).verdict.failed)
        word = word_of(talk.interactor)
        attempt = self._ruled(talk.solution)._replace(word=word, transcript=talk.transcript)
        # One that raises at the end of its input was only let down by the failed solution.
        let_down = (
            attempt.ruling
            and not talk.interactor_stopped_first
            and interactor.convention == "testlib"
            and tools.plain_rejection(decoded(talk.interactor.stderr))
        )
        if word.verdict is Verdict.JE and not let_down:
            execution = replace(talk.solution, stderr=talk.interactor.stderr)
            return attempt._replace(execution=execution, ruling=None, doubtful=False)
        if word.verdict.failed and talk.interactor_stopped_first and not talk.solution.fault:
            return attempt._replace(ruling=None, doubtful=False)
        if talk.solution.stop != "wall" or attempt.ruling is None:
            return attempt
        their_time = talk.interactor.cpu_seconds + talk.solution.starved_seconds
        if their_time > _BUSY_INTERACTOR * limits.wall:
            return attempt._replace(doubtful=True, slow_partner=True)
        if talk.interactor_stopped_first or not attempt.ruling.hint:
            return attempt
        return attempt._replace(ruling=attempt.ruling._replace(hint=_FLUSH_HINT))

    def _evidence(
        self, attempt: _Attempt, word: Check, checker_stderr: str, checked: bool
    ) -> Evidence | None:
        if word.verdict is Verdict.AC and checked:
            return None
        stderr = checker_stderr or _readable_stderr(attempt.execution, self._executable)
        if attempt.execution.fault or word.verdict is Verdict.AC:
            return Evidence(stderr=stderr)
        shows_output = not word.difference and not attempt.word and self._output.stat().st_size
        silent = word.difference is not None and not self._output.stat().st_size
        silent &= self._executable.language.family == "c"
        return Evidence(
            input=excerpts.start_of(self._fed),
            output=excerpts.start_of(self._output) if shows_output else None,
            difference=word.difference,
            stderr=stderr,
            hint=attempt.ruling.hint if attempt.ruling else _SILENCE_HINT * silent,
            transcript=attempt.transcript,
        )


def _readable_stderr(execution: Execution, executable: Executable) -> str:
    stderr = decoded(execution.stderr)
    if executable.folder:
        stderr = stderr.replace(f"{executable.folder}/", "")
    if execution.stop == "memory":  # the abort was ours, and is not the cause
        stderr = stderr.replace("Fatal Python error: Aborted\n\n", "")
    if executable.sanitized:
        stderr = stderr.partition("Shadow bytes around")[0]
    return stderr
