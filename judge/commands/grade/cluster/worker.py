"""What runs on a Dask worker.

Each grading has a desk there: its test data, its builds and its jobs. All its files lie in a
supervisor's folder, which goes even if the worker is killed.
"""

import asyncio
import contextlib
import os
import queue
import sys
import threading
from dataclasses import replace
from typing import Any

from judge.commands.grade.assignment import Assignment, ToolSource
from judge.commands.grade.grader import Grader, Outcome, require_isolation
from judge.engine.build import Builder
from judge.engine.case import Rules
from judge.engine.pool import Turns, Worker, usable_cores
from judge.engine.tools import BuiltTool
from judge.formats.workspace import PARTS, bundled
from judge.model.errors import Cancelled, CompileError, JudgeError
from judge.model.program import Isolation, Program

_OWN_PYTHON = "<the Python that runs judge>"
_LEASE_CHECK_SECONDS = 0.25


def portable(program: Program) -> Program:
    """Without the paths of this machine."""
    return replace(_with_tool(program, sys.executable, _OWN_PYTHON), origin=None, pristine=False)


def _at_home(program: Program) -> Program:
    return _with_tool(program, _OWN_PYTHON, sys.executable)


def _with_tool(program: Program, old: str, new: str) -> Program:
    if program.language.tool != old:
        return program
    return replace(program, language=replace(program.language, tool=new))


class WorkerSession:
    def __init__(self, jobs: int, turns: Turns) -> None:
        self.jobs = jobs
        self.closed = threading.Event()
        self._keeper = Worker()  # it runs nothing, so no program can make it die
        self.store = self._keeper.file("tests")
        self.store.mkdir()
        self._workers = [Worker(turns) for _ in range(jobs)]
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._closing = threading.Lock()

    def prepare(self, assignment: Assignment) -> None:
        worker = self._idle.get()
        try:
            self._marker = self._marker_for(worker, assignment)
        finally:
            self._idle.put(worker)

    def _marker_for(self, worker: Worker, assignment: Assignment) -> Grader:
        builder, limits, store = Builder(self._keeper.file("cache")), assignment.limits, self.store

        def built(tool: ToolSource | None, role: str) -> BuiltTool | None:
            if tool is None:
                return None
            try:
                executable = builder.build(worker, _at_home(tool.program))
            except CompileError as error:
                name = tool.program.name
                raise JudgeError(f"The {role} {name} doesn't compile:\n{error}") from None
            return BuiltTool.of(executable, tool.convention, limits.tool_time)

        isolation = None
        if assignment.isolate:
            require_isolation(worker)
            private = (store, *(bundled().root / part for part in PARTS))
            isolation = Isolation(hidden=tuple(map(os.path.realpath, private)))
        rules = Rules(
            limits=limits,
            comparison=assignment.comparison,
            checker=built(assignment.checker, "checker"),
            interactor=built(assignment.interactor, "interactor"),
            binary=assignment.binary,
        )
        tests = [
            replace(test, input=store / test.input, answer=test.answer and store / test.answer)
            for test in assignment.tests
        ]
        return Grader(builder, rules, tests, isolation)

    def judge(self, program: Program, cores: threading.Semaphore) -> Outcome | None:
        worker = self._idle.get()
        try:
            with cores, contextlib.suppress(Cancelled):
                worker.raise_if_cancelled()
                worker.turns.enter()
                outcome = self._marker.judge(worker, _at_home(program))
                worker.raise_if_cancelled()
                return outcome
            return None
        finally:
            worker.turns.leave()
            self._idle.put(worker)

    def close(self) -> None:
        with self._closing:
            if self.closed.is_set():
                return
            self.closed.set()
            for worker in self._workers:
                worker.cancel()
            for worker in [self._idle.get() for _ in self._workers]:
                worker.close()
                self._idle.put(worker)
            self._keeper.close()


class WorkerState:
    """The desks on one Dask worker, which share its cores. Dask closes it with the worker."""

    def __init__(self) -> None:
        self.desks: dict[str, WorkerSession] = {}
        self.turns = Turns()
        self.cores = threading.Semaphore(usable_cores())

    def clear(self, lease: str) -> None:
        if desk := self.desks.get(lease):
            desk.close()
            self.desks.pop(lease, None)

    async def close(self) -> None:
        for lease in list(self.desks):
            await asyncio.to_thread(self.clear, lease)


def _office(dask_worker: Any) -> WorkerState:
    office: WorkerState = dask_worker.extensions.setdefault("judge", WorkerState())
    return office


# Client.run calls these on the worker's event loop, so whatever takes time goes to a thread.


async def open_desk(lease: str, assignment: Assignment, jobs: int | None, dask_worker: Any) -> int:
    """Returns how many programs it will run at once.

    `lease` is the key of a value that the client has put on this worker. Dask drops it when the
    client is gone, however it went, and then the desk is cleared.
    """
    office = _office(dask_worker)
    most = min(usable_cores(), dask_worker.state.nthreads)
    desk = await asyncio.to_thread(WorkerSession, min(jobs or most, most), office.turns)
    office.desks[lease] = desk

    def watch_lease() -> None:
        while lease in dask_worker.data and not desk.closed.wait(_LEASE_CHECK_SECONDS):
            pass
        office.clear(lease)

    threading.Thread(target=watch_lease, daemon=True).start()
    await asyncio.to_thread(desk.prepare, assignment)
    return desk.jobs


async def store(lease: str, pieces: list[tuple[str, bytes]], dask_worker: Any) -> None:
    """Adds each piece to the end of the test file with that hash."""

    def write() -> None:
        for digest, piece in pieces:
            with (desk.store / digest).open("ab") as file:
                file.write(piece)

    desk = _office(dask_worker).desks[lease]
    await asyncio.to_thread(write)


async def close_desk(leases: dict[str, str], dask_worker: Any) -> None:
    await asyncio.to_thread(_office(dask_worker).clear, leases.get(dask_worker.address, ""))


def judge_at_desk(leases: dict[str, str], program: Program) -> Outcome | str:
    """The task. It gives the lease instead if that desk is gone, as after a restart."""
    from distributed import get_worker

    dask_worker = get_worker()
    office, lease = _office(dask_worker), leases[dask_worker.address]
    desk = office.desks.get(lease)
    return (desk.judge(program, office.cores) if desk else None) or lease
