"""What runs on a Dask worker.

Each grading has a session there, with its tests, builds and jobs. All its files lie in a
supervisor's folder, which is removed even if the worker is killed.
"""

import asyncio
import contextlib
import queue
import sys
import threading
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from judge.commands.grade.grader import Grader, Job
from judge.engine.pool import Pool, RunLock, Worker, usable_cores
from judge.judging.options import Options
from judge.judging.problem import BuiltProblem
from judge.judging.session import Session
from judge.model.errors import Cancelled
from judge.model.problem import Problem, Tool
from judge.model.program import Program
from judge.model.results import Submission

_LEASE_CHECK_SECONDS = 0.25


class WorkerSession:
    """One grading on this machine. Dask's own threads borrow the jobs of its session."""

    def __init__(self, jobs: int, run_lock: RunLock, their_python: str) -> None:
        self.session = Session(Pool(jobs, run_lock), keep_builds=False)
        self.tests = self.session.new_folder()
        self.closed = threading.Event()
        self._their_python = their_python
        self._closing = threading.Lock()
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        for worker in self.session.pool.workers:
            self._idle.put(worker)

    def prepare(self, problem: Problem, isolate: bool) -> None:
        def local(tool: Tool | None) -> Tool | None:
            return tool and tool._replace(program=tool.program and self._local(tool.program))

        tests = tuple(
            replace(t, input=self.tests / t.input, answer=t.answer and self.tests / t.answer)
            for t in problem.tests
        )
        problem = problem._replace(
            tests=tests,
            checker=local(problem.checker),
            interactor=local(problem.interactor),
        )
        self._grader = Grader(BuiltProblem(self.session, problem), tests)
        with self._borrowed():  # so that `close` waits for it
            self._grader.prepare(isolate)

    def judge(self, job: Job, cores: threading.Semaphore) -> Submission | None:
        """Judges one submission. Gives None if the session was closed meanwhile."""
        with self._borrowed() as worker, cores, contextlib.suppress(Cancelled):
            worker.raise_if_cancelled()
            worker.run_lock.enter()
            submission = self._grader.judge(worker, (job[0], self._local(job[1])))
            worker.raise_if_cancelled()
            return submission
        return None

    def close(self) -> None:
        with self._closing, contextlib.ExitStack() as stack:
            self.closed.set()
            self.session.pool.cancel()
            for _ in self.session.pool.workers:
                stack.enter_context(self._borrowed())
            self.session.close()

    @contextlib.contextmanager
    def _borrowed(self) -> Iterator[Worker]:
        worker = self._idle.get()
        try:
            yield worker
        finally:
            worker.run_lock.leave()
            self._idle.put(worker)

    def _local(self, program: Program) -> Program:
        """The program without the paths of the machine that sent it."""
        language = program.language
        if language.tool == self._their_python:
            language = language._replace(tool=sys.executable)
        return program._replace(language=language, origin=None, runs_in_place=False)


class WorkerState:
    """The sessions on one Dask worker, which share its cores. Dask closes it with the worker."""

    def __init__(self) -> None:
        self.sessions: dict[str, WorkerSession] = {}  # by lease
        self.run_lock = RunLock()
        self.cores = threading.Semaphore(usable_cores())

    def end(self, lease: str) -> None:
        if session := self.sessions.get(lease):
            session.close()
            self.sessions.pop(lease, None)

    async def close(self) -> None:
        for lease in list(self.sessions):
            await asyncio.to_thread(self.end, lease)


def _state(dask_worker: Any) -> WorkerState:
    state: WorkerState = dask_worker.extensions.setdefault("judge", WorkerState())
    return state


# Client.run calls these on the worker's event loop, so whatever takes time goes to a thread.


async def open_session(
    lease: str, problem: Problem, options: Options, their_python: str, dask_worker: Any
) -> int:
    """Prepares a grading, and returns how many programs it will run at once.

    `lease` is the key of a value that the client has put on this worker. Dask drops it when the
    client is gone, for whatever reason, and then the session is closed.
    """
    state, threads = _state(dask_worker), dask_worker.state.nthreads
    jobs = min(options.jobs or threads, threads)
    session = await asyncio.to_thread(WorkerSession, jobs, state.run_lock, their_python)
    state.sessions[lease] = session

    def watch_lease() -> None:
        while lease in dask_worker.data and not session.closed.wait(_LEASE_CHECK_SECONDS):
            pass
        state.end(lease)

    threading.Thread(target=watch_lease, daemon=True).start()
    await asyncio.to_thread(session.prepare, problem, options.isolate)
    return len(session.session.pool.workers)


async def store(lease: str, pieces: list[tuple[str, bytes]], dask_worker: Any) -> None:
    """Adds each piece to the end of the test file with that hash."""

    def write() -> None:
        for digest, piece in pieces:
            with (folder / digest).open("ab") as file:
                file.write(piece)

    folder = _state(dask_worker).sessions[lease].tests
    await asyncio.to_thread(write)


async def close_session(leases: dict[str, str], dask_worker: Any) -> None:
    await asyncio.to_thread(_state(dask_worker).end, leases.get(dask_worker.address, ""))


def judge_job(leases: dict[str, str], job: Job) -> Submission | str:
    """The task that Dask runs. It gives the lease if that session is gone, as after a restart."""
    from distributed import get_worker

    dask_worker = get_worker()
    state, lease = _state(dask_worker), leases[dask_worker.address]
    session = state.sessions.get(lease)
    return (session.judge(job, state.cores) if session else None) or lease
