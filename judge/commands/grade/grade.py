"""Grades a class: reads the submissions, reuses finished work, and has the rest judged."""

import contextlib
import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from judge.commands.grade.assignment import describe_assignment, program_key
from judge.commands.grade.exports.entries import Entry, find_entries
from judge.commands.grade.exports.listing import listed
from judge.commands.grade.exports.reader import Reader
from judge.commands.grade.grader import Grader, Job, not_judged
from judge.commands.grade.journal import Journal
from judge.commands.grade.results import Grading, Row
from judge.judging.locate import find_problem, names_problem
from judge.judging.options import Options
from judge.judging.problem import BuiltProblem
from judge.judging.selection import select_tests
from judge.judging.session import Session
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.program import Program
from judge.model.results import Progress, Submission


def grade(
    session: Session,
    options: Options,
    problem_name: str | None,
    export: Path,
    scheduler: str | None = None,
    fresh: bool = False,
    outputs: Collection[Path] = (),
) -> Grading:
    """Judges every submission in a folder or zip. Ctrl-C gives the rows so far.

    `outputs` are the reports to be written, which may lie among the submissions.
    """
    if not export.exists() and names_problem(session, str(export)):
        raise UsageError(f"'{export}' is a problem; name the submissions after it.")
    problem = find_problem(session, options, problem_name)
    tests = select_tests(problem, options.group)
    reader, notes, interrupted = Reader(session, options), list(problem.notes), False
    ours = {os.path.realpath(output) for output in outputs}
    with contextlib.ExitStack() as stack:
        items = stack.enter_context(listed(export.resolve() if export.is_dir() else export))
        entries = find_entries((i for i in items if i.place not in ours), reader.is_source)
        if not entries:
            raise UsageError(f"There are no submissions in {export}.")
        private = (export, reader.folder.parent, session.cache_folder / "grades")
        built = BuiltProblem(session, problem, private=private)
        assignment, grader = describe_assignment(built, tests), Grader(built, tests)
        if scheduler is None:
            grader.prepare(options.isolate)
        else:
            from judge.commands.grade.cluster.connection import connected

            cluster = stack.enter_context(connected(scheduler, session, options, assignment, notes))
        book = Gradebook(session, reader, entries, Journal(session.cache_folder, assignment.key))
        try:
            waiting = book.resume(fresh)
            if scheduler is None:
                results = stack.enter_context(session.pool.each(grader.judge, book.jobs(waiting)))
            else:
                results = cluster.judge(book.jobs(waiting))
            session.listen(Progress("Judging", 0, len(waiting)))
            for done, ((number, program), submission) in enumerate(results, 1):
                book.finish(number, program, submission)
                session.listen(Progress("Judging", done, len(waiting), entries[number].student))
        except KeyboardInterrupt:
            interrupted = True
    return Grading(
        problem=problem.id,
        limits=built.rules.limits,
        tests=tuple(test.name for test in tests),
        rows=tuple(book.rows),
        isolated=options.isolate,
        notes=tuple(notes),
        interrupted=interrupted,
    )


class Gradebook:
    """The rows as they fill. A program is in memory only while it is looked at or judged."""

    def __init__(
        self, session: Session, reader: Reader, entries: Sequence[Entry], journal: Journal
    ) -> None:
        self._session, self._reader = session, reader
        self._entries, self._journal = entries, journal
        self.rows = [Row(entry.name, entry.student) for entry in entries]

    def resume(self, fresh: bool) -> list[int]:
        """Fills in what an earlier run finished, and returns the numbers of the other rows."""
        waiting = []
        for number in range(len(self._entries)):
            self._session.listen(Progress("Reading", number, len(self._entries)))
            if not (program := self._read(number)):
                continue
            key = program_key(program)
            if fresh:  # at once, or an interrupted fresh start would go on with old results
                self._journal.forget(key)
            if submission := self._journal.find(key):
                self._fill(number, submission, resumed=True)
            else:
                waiting.append(number)
        return waiting

    def jobs(self, numbers: Sequence[int]) -> Iterator[Job]:
        return ((number, program) for number in numbers if (program := self._read(number)))

    def finish(self, number: int, program: Program, submission: Submission) -> None:
        self._journal.keep(program_key(program), submission)
        self._fill(number, submission)

    def _read(self, number: int) -> Program | None:
        try:
            return self._reader.read(self._entries[number])
        except (CompileError, JudgeError) as error:
            self._fill(number, not_judged(error))
            return None

    def _fill(self, number: int, submission: Submission, resumed: bool = False) -> None:
        self.rows[number] = Row.of(
            self._entries[number], submission, self._session.new_path(), resumed
        )
