"""Judges a *case*: one program on one test. Every command's verdicts come through here."""

import os
import signal
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from judge import system
from judge.checkers.builtin import compare
from judge.engine.answer import clean_answer
from judge.engine.attempt import Attempt, assess_run
from judge.engine.criteria import Criteria
from judge.engine.in_place import as_it_was_read, has_changed
from judge.engine.launch import solution_command, with_named_files
from judge.engine.worker import Worker
from judge.files import text
from judge.files.checks import shown
from judge.files.text import is_blank
from judge.files.versions import TestVersions
from judge.model.errors import JudgeError, describe_error
from judge.model.execution import Command, Execution
from judge.model.problem import TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult, Check, Evidence
from judge.model.translation import translate
from judge.model.verdict import Cause, Verdict
from judge.model.words import decoded

# The worker's file of this name holds the last run's output, until the worker's next run.
OUTPUT_FILE_NAME = "output"

# A full disk cuts the output short, and may crash the program that writes it.
_VERDICTS_THAT_A_FULL_DISK_CAUSES = (Verdict.WA, Verdict.PE, Verdict.RE)


def judge_case(
    worker: Worker,
    executable: Executable,
    criteria: Criteria,
    test: TestCase,
    *,
    checked: bool = True,
    quick: bool = False,
    warm: bool = False,
    files_in: Mapping[str, Path] | None = None,
    files_out: Mapping[str, Path] | None = None,
) -> CaseResult:
    """Run one program on one test, and return its verdict.

    Without `checked`, the output is not checked, and AC means only a clean run. With `quick`, a
    time-out or a crash is not repeated to learn more. `warm` allows a warm fork. `files_in` and
    `files_out` are as in Command.
    """
    versions = TestVersions([test])
    try:
        while True:
            executable = as_it_was_read(worker, executable)
            case = _Case(worker, executable, criteria, test, warm, files_in, files_out)
            result = case.judge(checked, quick)
            # If the user saved the program during the run, the next round runs a copy of the old.
            if not has_changed(executable):
                break
    except (JudgeError, OSError) as error:
        result = CaseResult(test.name, Verdict.JE, detail=describe_error(error))
    return unless_test_changed(result, test, versions)


def unless_test_changed(result: CaseResult, test: TestCase, versions: TestVersions) -> CaseResult:
    """Return the result, or JE if a file of the test has been written since `versions`."""
    changed_file = versions.changed_file(test)
    if not changed_file:
        return result
    hint = translate(
        "Does your program write to {file}? That file is part of the test. Make the program"
        " print its answer, and check that the file still holds the right text.",
        file=changed_file.name,
    )
    return replace(
        result,
        verdict=Verdict.JE,
        detail=translate("{file} was changed while the solution ran", file=shown(changed_file)),
        evidence=Evidence(hint=hint),
        points=None,
        cause=Cause.OTHER,
        place_prefix="",
    )


def check_output(
    worker: Worker, criteria: Criteria, test: TestCase, clean_input: Path, output: Path
) -> tuple[Check, str]:
    """Check an output for a test. Return the verdict, and the checker's stderr if it crashed."""
    answer = test.answer
    if answer is None and not criteria.interactor:
        raise JudgeError(translate("test '{name}' has no answer", name=test.name))
    if criteria.checker:
        from judge.engine.checking import CheckerFiles, run_checker

        files = CheckerFiles(clean_input, output, clean_answer(worker, criteria, test))
        return run_checker(worker, criteria.checker, files, test.overrides)
    assert answer
    comparison = criteria.comparison_for(test)
    # A comparison sees through line ends by itself, so most answers need no cleaning.
    if not criteria.binary and comparison.mode != "exact" and text.needs_conversion(answer):
        answer = clean_answer(worker, criteria, test)
    return compare(output, answer, comparison), ""


class _Case:
    """The files and the command for one program on one test, and the steps of judging it."""

    def __init__(
        self,
        worker: Worker,
        executable: Executable,
        criteria: Criteria,
        test: TestCase,
        warm: bool,
        files_in: Mapping[str, Path] | None,
        files_out: Mapping[str, Path] | None,
    ) -> None:
        self._worker = worker
        self._executable = executable
        self._test = test
        self._criteria = criteria.for_test(test)
        self._limits = self._criteria.limits
        self._has_own_limits = self._limits != criteria.limits
        self._input = text.cleaned(test.input, worker.file("input"), criteria.binary)
        self._output = worker.file(OUTPUT_FILE_NAME)
        self._command = solution_command(
            executable, self._limits, self._input, self._output, warm, files_in, files_out
        )
        if criteria.binary:
            self._command = self._command._replace(binary=True)
        if criteria.files.input or criteria.files.output:
            self._command = with_named_files(self._command, criteria.files, worker.file("stdout"))

    def judge(self, checked: bool, quick: bool) -> CaseResult:
        """Run the program, more than once if need be, and return the result."""
        attempt = self._run(self._command)
        is_rerun = attempt.needs_rerun and not quick
        has_segfault = attempt.execution.exit_code == -signal.SIGSEGV
        if is_rerun:
            attempt = self._rerun_alone(attempt)
        elif has_segfault and not quick and not attempt.interactor_check:
            attempt = self._with_stack_measured(attempt)
        check, checker_stderr = self._final_check(attempt, checked)
        needs_evidence = check.verdict is not Verdict.AC or not checked
        execution = attempt.execution
        return CaseResult(
            name=self._test.name,
            verdict=check.verdict,
            cpu_ms=execution.cpu_seconds * 1000,
            wall_ms=execution.wall_seconds * 1000,
            memory_kib=execution.memory_bytes // 1024,
            detail=check.detail,
            rerun=is_rerun,
            evidence=self._evidence(attempt, check, checker_stderr) if needs_evidence else None,
            points=check.points,
            limits=self._limits if self._has_own_limits else None,
            cause=check.cause,
            place_prefix=check.place_prefix,
        )

    def _run(self, command: Command) -> Attempt:
        if interactor := self._criteria.interactor:
            from judge.engine.interaction import Interaction

            interaction = Interaction(
                self._worker,
                self._executable,
                self._criteria,
                self._test,
                self._input,
                self._output,
            )
            return interaction.run(command, interactor)
        execution = self._worker.run(command, isolated=self._executable.isolation is not None)
        return assess_run(execution, self._executable, self._limits)

    def _rerun_alone(self, attempt: Attempt) -> Attempt:
        """Repeat a doubtful time-out while no other job runs."""
        wall_seconds = self._command.wall_seconds
        if attempt.has_slow_interactor:
            wall_seconds += self._limits.tool_time
        command = self._command._replace(excuse_cpu_wait=True, wall_seconds=wall_seconds)
        with self._worker.run_lock.alone():
            return self._run(command)

    def _with_stack_measured(self, attempt: Attempt) -> Attempt:
        """Repeat a crash under ptrace, as a process that has ended has no stack to measure."""
        traced = self._run(self._command._replace(traced=True))
        execution = attempt.execution._replace(stack_bytes=traced.execution.stack_bytes)
        return assess_run(execution, self._executable, self._limits)

    def _final_check(self, attempt: Attempt, checked: bool) -> tuple[Check, str]:
        """Return the case's verdict, and the checker's stderr if it crashed."""
        missing_output = self._ensure_output_file()
        check = (
            attempt.run_failure or attempt.interactor_check or missing_output or Check(Verdict.AC)
        )
        checker_stderr = ""
        if checked and check.verdict is Verdict.AC and self._has_output_to_check(attempt):
            check, checker_stderr = check_output(
                self._worker, self._criteria, self._test, self._input, self._output
            )
        may_be_due_to_disk = check.verdict in _VERDICTS_THAT_A_FULL_DISK_CAUSES or not checked
        if attempt.execution.disk_full and may_be_due_to_disk:
            temp_folder = self._output.parents[1]
            check = Check(
                Verdict.JE, translate("the disk that holds {folder} is full", folder=temp_folder)
            )
        return check, checker_stderr

    def _ensure_output_file(self) -> Check | None:
        """Make sure that there is an output file. Return WA if the program had to write one."""
        files = self._criteria.files
        if not files.output or self._output.exists():
            return None
        stdout = Path(self._command.stdout)
        has_printed = stdout.exists() and stdout.stat().st_size > 0
        if files.optional and has_printed:
            system.when_free(lambda: stdout.rename(self._output))
            return None
        self._output.touch()
        hint = ""
        if has_printed:
            hint = translate(
                "It printed to stdout, but the answer must go to {file}.", file=files.output
            )
        detail = translate("the output file {file} is missing", file=files.output)
        return Check(Verdict.WA, detail, hint=hint, cause=Cause.NO_OUTPUT_FILE)

    def _has_output_to_check(self, attempt: Attempt) -> bool:
        """Return whether there is an output to check. Many interactors decide by themselves."""
        if self._criteria.checker or not attempt.interactor_check:
            return True
        # `Interaction` sets the file's time to 0 before the run.
        interactor_wrote_output = self._output.stat().st_mtime != 0
        is_meant_for_comparing = self._criteria.comparison.is_chosen or attempt.has_copied_output
        if not (interactor_wrote_output and is_meant_for_comparing):
            return False
        answer = self._test.answer
        return answer is not None and not is_blank(answer)

    def _evidence(self, attempt: Attempt, check: Check, checker_stderr: str) -> Evidence:
        """Collect what a report needs to explain the verdict."""
        stderr = checker_stderr or _stderr_to_show(attempt.execution, self._executable)
        if attempt.execution.fault or check.verdict is Verdict.AC:
            return Evidence(stderr=stderr)
        from judge.checkers import excerpts

        has_better_view = check.difference or attempt.interactor_check
        shows_output = not has_better_view and self._output.stat().st_size > 0
        lenient_flag = self._lenient_flag(check)
        return Evidence(
            input=excerpts.start_of(self._input),
            output=excerpts.start_of(self._output) if shows_output else None,
            difference=check.difference,
            stderr=stderr,
            hint=(attempt.run_failure or check).hint,
            transcript=attempt.transcript,
            lenient_flag=lenient_flag,
        )

    def _lenient_flag(self, check: Check) -> str:
        """Return the flag with which a wrong answer would be accepted, or "" if there is none."""
        if not check.difference or check.verdict is not Verdict.WA:
            return ""
        from judge.checkers.near_misses import lenient_flag

        comparison = self._criteria.comparison_for(self._test)
        get_answer = partial(clean_answer, self._worker, self._criteria, self._test)
        return lenient_flag(self._output, get_answer, comparison, check.difference)


def _stderr_to_show(execution: Execution, executable: Executable) -> str:
    """Return a run's stderr without the parts that would only confuse its author."""
    stderr = decoded(execution.stderr)
    if executable.folder:
        stderr = stderr.replace(executable.folder + os.sep, "")
    if execution.stop == "memory":  # The sandbox sent the abort, so that is not the cause.
        stderr = stderr.replace("Fatal Python error: Aborted\n\n", "")
    if executable.is_sanitized:
        stderr = stderr.partition("Shadow bytes around")[0]
    return stderr
