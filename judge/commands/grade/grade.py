"""Reads the class, takes over finished work, and has the rest judged."""

import contextlib
import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from judge.commands.grade.assignment import describe_assignment, program_key
from judge.commands.grade.exports.entries import Entry, find_entries
from judge.commands.grade.exports.listing import listed
from judge.commands.grade.exports.reader import Reader
from judge.commands.grade.grader import Grader, Job, Outcome, require_isolation
from judge.commands.grade.journal import Journal
from judge.commands.grade.results import Grading, Row
from judge.judging.locate import find_problem, names_problem, select_tests
from judge.judging.session import Session
from judge.model.errors import CompileError, JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import Problem
from judge.model.program import Isolation, Program


def grade(
    session: Session,
    problem_name: str | None,
    submissions: Path,
    scheduler: str | None = None,
    fresh: bool = False,
    outputs: Collection[Path] = (),
) -> Grading:
    """Ctrl-C gives the rows so far. `outputs` are files of ours, and nobody's submission."""
    if not submissions.exists() and names_problem(session, str(submissions)):
        raise UsageError(f"'{submissions}' is a problem; name the submissions after it.")
    problem = find_problem(session, problem_name)
    tests = select_tests(problem, session.options.group)
    reader, notes = Reader(session), list(problem.notes)
    with contextlib.ExitStack() as stack:
        entries = stack.enter_context(_entries(submissions, reader, outputs))
        rules = session.rules(problem)
        assignment, files = describe_assignment(session, problem, tests, rules.limits)
        isolation = _isolation(session, problem, submissions, reader)
        if scheduler is not None:
            from judge.commands.grade.cluster.connection import connected

            cluster = stack.enter_context(connected(scheduler, session, assignment, files, notes))
        elif isolation:
            require_isolation(session.pool.worker)
        book = Gradebook(session, reader, entries, Journal(session.cache_folder, assignment.key))
        interrupted = False
        try:
            waiting = book.take_over(fresh)
            jobs = book.jobs(waiting)
            results: Iterator[tuple[Job, Outcome]]
            if scheduler is not None:
                results = cluster.judge(jobs)
            else:
                marker = Grader(session.builder, rules, tests, isolation)
                each = session.pool.each(lambda worker, job: marker.judge(worker, job[1]), jobs)
                results = stack.enter_context(each)
            session.listen(Progress("Judging", 0, len(waiting)))
            for done, ((number, program), outcome) in enumerate(results, 1):
                book.finish(number, program, outcome)
                session.listen(Progress("Judging", done, len(waiting), entries[number].student))
        except KeyboardInterrupt:
            interrupted = True
    return Grading(
        problem=problem.id,
        limits=rules.limits,
        tests=tuple(test.name for test in tests),
        rows=tuple(book.rows),
        isolated=assignment.isolate,
        notes=tuple(notes),
        interrupted=interrupted,
    )


@contextlib.contextmanager
def _entries(path: Path, reader: Reader, outputs: Collection[Path]) -> Iterator[list[Entry]]:
    ours = {os.path.realpath(output) for output in outputs}
    with listed(path.resolve() if path.is_dir() else path) as items:
        entries = find_entries((i for i in items if i.place not in ours), reader.is_source)
        if not entries:
            raise UsageError(f"There are no submissions in {path}.")
        yield entries


def _isolation(
    session: Session, problem: Problem, submissions: Path, reader: Reader
) -> Isolation | None:
    if not session.options.isolate:
        return None
    isolation = session.isolation(problem)
    private = (submissions, reader.folder.parent, session.cache_folder / "grades")
    return replace(isolation, hidden=(*isolation.hidden, *map(os.path.realpath, private)))


class Gradebook:
    """The rows as they fill. A program is in memory only while it is looked at or judged."""

    def __init__(
        self, session: Session, reader: Reader, entries: Sequence[Entry], journal: Journal
    ) -> None:
        self._listen, self._records = session.listen, session.temporary()
        self._reader, self._entries, self._journal = reader, entries, journal
        self.rows = [Row(entry.name, entry.student) for entry in entries]

    def take_over(self, fresh: bool) -> list[int]:
        """Returns the rows still to be judged, so that the time left is reckoned on them alone."""
        waiting = []
        for number in range(len(self._entries)):
            self._listen(Progress("Reading", number, len(self._entries)))
            if not (program := self._read(number)):
                continue
            key = program_key(program)
            if fresh:  # at once, or an interrupted fresh start would go on with old results
                self._journal.forget(key)
            if outcome := self._journal.find(key):
                self._fill(number, outcome, resumed=True)
            else:
                waiting.append(number)
        return waiting

    def jobs(self, numbers: Sequence[int]) -> Iterator[Job]:
        return ((number, program) for number in numbers if (program := self._read(number)))

    def finish(self, number: int, program: Program, outcome: Outcome) -> None:
        self._journal.keep(program_key(program), outcome)
        self._fill(number, outcome)

    def _read(self, number: int) -> Program | None:
        try:
            return self._reader.read(self._entries[number])
        except (CompileError, JudgeError) as error:
            self._fill(number, Outcome.of_error(error))
            return None

    def _fill(self, number: int, outcome: Outcome, resumed: bool = False) -> None:
        self.rows[number] = Row.of(
            self._entries[number], outcome, self._records / str(number), resumed
        )
