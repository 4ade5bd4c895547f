"""Hands submissions to Dask, which decides where each runs and repeats a lost worker's work."""

import contextlib
import os
import pkgutil
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from judge import __version__
from judge.commands.grade.assignment import Assignment, ToolSource
from judge.commands.grade.cluster import worker as remote
from judge.commands.grade.cluster.connection import INSTALL
from judge.commands.grade.grader import Job, Outcome
from judge.judging.session import Session
from judge.model.errors import JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import MIB

_PARCEL_BYTES = 8 * MIB
_ROLL_CALL_SECONDS = 0.5
_FUTURES_PER_JOB = 2  # so that the next submission is there when a core comes free
_RESTART_PATIENCE = 6  # times the wait for a connection
_MAX_LOSSES = 4
_GO_ON = "Finished work is kept; run the same command to go on."
# A function of the standard library, so that a machine without judge can answer too.
_ASK_VERSION = (pkgutil.resolve_name, "judge:__version__")


class WorkerLease(NamedTuple):
    lease: Any  # a future; the worker keeps our desk for as long as we hold it
    jobs: int


class _Sent(NamedTuple):
    job: Job
    leases: dict[str, str]  # of the workers that may take it, by their addresses


class Cluster:
    def __init__(
        self,
        client: Any,
        address: str,
        session: Session,
        assignment: Assignment,
        files: Mapping[str, Path],
        notes: list[str],
        patience: float,
    ) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._listen, self._jobs = session.listen, session.options.jobs
        self._assignment = replace(
            assignment,
            checker=_portable(assignment.checker),
            interactor=_portable(assignment.interactor),
        )
        self._files, self._notes = files, notes
        self._seats: dict[str, WorkerLease] = {}
        self._unfit: set[str] = set()
        self._losses: Counter[int] = Counter()

    def start(self) -> None:
        with self._watching_connection():
            ask = self._client.run_on_scheduler
            _require_same_judge(f"The scheduler at {self._address}", lambda: ask(*_ASK_VERSION))
            if not self._await_workers(self._patience, strict=True):
                raise UsageError(
                    f"The Dask scheduler at {self._address} has no workers;"
                    f" start some with `dask worker {self._address}`."
                )

    def judge(self, jobs: Iterator[Job]) -> Iterator[tuple[Job, Outcome]]:
        """Gives the outcomes as they finish. Jobs are taken only as there is room for them."""
        sent: dict[Any, _Sent] = {}
        again: deque[Job] = deque()
        news, next_roll_call = threading.Event(), 0.0
        while True:
            with self._watching_connection():
                if time.monotonic() >= next_roll_call or not self._seats:
                    self._require_workers()
                    next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
                for future in [f for f in sent if self._is_stranded(sent[f])]:
                    again.append(sent.pop(future).job)
                    future.cancel()
            room = _FUTURES_PER_JOB * sum(seat.jobs for seat in self._seats.values())
            while len(sent) < room and (job := again.popleft() if again else next(jobs, None)):
                with self._watching_connection():
                    sent.update(self._send(job, news))
            if not sent:
                return
            news.wait(_ROLL_CALL_SECONDS)
            news.clear()
            for future in [future for future in sent if future.done()]:
                job = sent.pop(future).job
                if outcome := self._collect(future, job):
                    yield job, outcome
                else:
                    again.append(job)

    def close(self) -> None:
        # Whatever fails here, the desks are cleared as soon as their leases go.
        with contextlib.suppress(Exception):
            if leases := self._leases():
                self._briefly(self._client.run, remote.close_desk, leases, workers=list(leases))
        with contextlib.suppress(Exception):
            self._client.close(timeout=self._patience)

    def _leases(self) -> dict[str, str]:
        return {address: seat.lease.key for address, seat in self._seats.items()}

    def _send(self, job: Job, news: threading.Event) -> dict[Any, _Sent]:
        leases = self._leases()
        future = self._client.submit(
            remote.judge_at_desk, leases, remote.portable(job[1]), workers=list(leases), pure=False
        )
        future.add_done_callback(lambda _: news.set())
        return {future: _Sent(job, leases)}

    def _is_stranded(self, sent: _Sent) -> bool:
        """Whether every worker that could take it is gone."""
        return self._leases().items().isdisjoint(sent.leases.items())

    def _collect(self, future: Any, job: Job) -> Outcome | None:
        """None if the job has to be sent again."""
        try:
            result = self._briefly(self._client.gather, future)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt | SystemExit):
                raise
            self._losses[job[0]] += 1
            if future.status != "error" and self._losses[job[0]] < _MAX_LOSSES:
                return None  # its worker died before the outcome was fetched
            return Outcome.of_error(error, job[1].language.name)
        finally:
            future.release()
        if isinstance(result, Outcome):
            return result
        self._seats = {a: seat for a, seat in self._seats.items() if seat.lease.key != result}
        return None

    def _briefly(self, method: Callable[..., Any], *arguments: object, **named: object) -> Any:
        """Calls a method of the client, which by itself would wait for a lost worker forever."""

        async def call() -> Any:
            return await method(*arguments, **named)

        return self._client.sync(call, callback_timeout=self._patience)

    @contextlib.contextmanager
    def _watching_connection(self) -> Iterator[None]:
        try:
            yield
        except (UsageError, JudgeError):
            raise
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError):
                raise
            raise JudgeError(f"The Dask scheduler at {self._address} is gone. {_GO_ON}") from None

    def _require_workers(self) -> None:
        if not self._await_workers(_RESTART_PATIENCE * self._patience, strict=False):
            raise JudgeError(f"No usable worker of {self._address} is left. {_GO_ON}")

    def _await_workers(self, seconds: float, strict: bool) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            self._call_roll(strict)
            if self._seats or time.monotonic() > deadline:
                return bool(self._seats)
            self._listen(Progress("Waiting for a worker"))
            time.sleep(_ROLL_CALL_SECONDS)

    def _call_roll(self, strict: bool) -> None:
        """Forgets the workers that left and prepares those that came.

        An unfit one is an error if `strict`. Once grading is under way, it is only left out.
        """
        present = set(self._client.nthreads())
        self._seats = {a: seat for a, seat in self._seats.items() if a in present}
        self._unfit &= present
        for address in sorted(present - self._seats.keys() - self._unfit):
            if strict:
                self._listen(Progress("Preparing the workers", len(self._seats), len(present)))
            try:
                self._seats[address] = self._prepare(address)
            except Exception as error:
                if address not in self._client.nthreads():
                    continue
                if not isinstance(error, UsageError | JudgeError):
                    error = JudgeError(f"The worker {address} can't be prepared: {error}.")
                if strict:
                    raise error from None
                self._unfit.add(address)
                self._notes.append(f"A worker was left out. {error}")

    def _prepare(self, address: str) -> WorkerLease:
        def run(function: Callable[..., Any], *arguments: object) -> Any:
            return self._client.run(function, *arguments, workers=[address])[address]

        _require_same_judge(f"The worker {address}", lambda: run(*_ASK_VERSION))
        key = f"judge-{os.urandom(8).hex()}"
        lease = self._client.scatter({key: True}, workers=[address], timeout=self._patience)[key]
        try:
            jobs = run(remote.open_desk, key, self._assignment, self._jobs)
        except (UsageError, JudgeError) as error:
            lease.release()
            raise type(error)(f"On the worker {address}: {error}") from None
        for parcel in _parcels(self._files):
            run(remote.store, key, parcel)
        return WorkerLease(lease, jobs)


def _portable(tool: ToolSource | None) -> ToolSource | None:
    return tool and replace(tool, program=remote.portable(tool.program))


def _require_same_judge(who: str, ask_version: Callable[[], str]) -> None:
    try:
        version = ask_version()
    except (ImportError, AttributeError):
        raise UsageError(f"{who} has no judge: run `{INSTALL}` there, in a clone.") from None
    if version != __version__:
        raise UsageError(
            f"{who} has judge {version}, and this is {__version__}; install the same on both."
        )


def _parcels(files: Mapping[str, Path]) -> Iterator[list[tuple[str, bytes]]]:
    """Small files travel together and large ones in pieces, so no machine holds much at once."""
    parcel: list[tuple[str, bytes]] = []
    room = _PARCEL_BYTES
    for digest, path in files.items():
        with path.open("rb") as file:
            while True:
                parcel.append((digest, piece := file.read(room)))
                if room := room - len(piece):
                    break
                yield parcel
                parcel, room = [], _PARCEL_BYTES
    yield parcel
