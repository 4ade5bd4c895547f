"""Hands submissions to Dask, which decides where each runs and repeats a lost worker's work."""

import contextlib
import os
import pkgutil
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge import __version__
from judge.commands.grade.assignment import Assignment
from judge.commands.grade.cluster import worker as remote
from judge.commands.grade.grader import Job, not_judged
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import JudgeError, UsageError
from judge.model.problem import MIB
from judge.model.results import Progress, Submission

INSTALL = "pip install '.[cluster]'"
_BATCH_BYTES = 8 * MIB
_POLL_SECONDS = 0.5
_FUTURES_PER_JOB = 2  # so that the next submission is there when a core comes free
_RESTART_TIMEOUTS = 6  # times the wait for a connection
_MAX_LOSSES = 4
_GO_ON = "Finished work is kept; run the same command to go on."
# A function of the standard library, so that a machine without judge can answer too.
_ASK_VERSION = (pkgutil.resolve_name, "judge:__version__")


class WorkerLease(NamedTuple):
    lease: Any  # a future; the worker keeps our session for as long as we hold it
    jobs: int


class _Sent(NamedTuple):
    job: Job
    leases: dict[str, str]  # of the workers that may take it, by their addresses


class Cluster:
    """The workers of one Dask scheduler, prepared for one grading."""

    def __init__(
        self,
        client: Any,
        address: str,
        session: Session,
        options: Options,
        assignment: Assignment,
        notes: list[str],
        timeout: float,
    ) -> None:
        self._client, self._address, self._timeout = client, address, timeout
        self._listen, self._assignment, self._notes = session.listen, assignment, notes
        self._options = Options(jobs=options.jobs, isolate=options.isolate)
        self._workers: dict[str, WorkerLease] = {}
        self._unusable: set[str] = set()
        self._losses: Counter[int] = Counter()

    def start(self) -> None:
        with self._watching_connection():
            ask = self._client.run_on_scheduler
            _require_same_judge(f"The scheduler at {self._address}", lambda: ask(*_ASK_VERSION))
            if not self._await_workers(self._timeout, strict=True):
                raise UsageError(
                    f"The Dask scheduler at {self._address} has no workers;"
                    f" start some with `dask worker {self._address}`."
                )

    def judge(self, jobs: Iterator[Job]) -> Iterator[tuple[Job, Submission]]:
        """Gives the results as they finish. Jobs are taken only as there is room for them."""
        sent: dict[Any, _Sent] = {}
        again: deque[Job] = deque()
        changed, next_poll = threading.Event(), 0.0
        while True:
            with self._watching_connection():
                if time.monotonic() >= next_poll or not self._workers:
                    self._require_workers()
                    next_poll = time.monotonic() + _POLL_SECONDS
                for future in [f for f in sent if self._has_no_worker(sent[f])]:
                    again.append(sent.pop(future).job)
                    future.cancel()
            room = _FUTURES_PER_JOB * sum(worker.jobs for worker in self._workers.values())
            while len(sent) < room and (job := again.popleft() if again else next(jobs, None)):
                with self._watching_connection():
                    sent.update(self._send(job, changed))
            if not sent:
                return
            changed.wait(_POLL_SECONDS)
            changed.clear()
            for future in [future for future in sent if future.done()]:
                job = sent.pop(future).job
                if submission := self._collect(future, job):
                    yield job, submission
                else:
                    again.append(job)

    def close(self) -> None:
        # Whatever fails here, the sessions end as soon as their leases do.
        with contextlib.suppress(Exception):
            if leases := self._leases():
                self._with_timeout(
                    self._client.run, remote.close_session, leases, workers=list(leases)
                )
        with contextlib.suppress(Exception):
            self._client.close(timeout=self._timeout)

    def _leases(self) -> dict[str, str]:
        return {address: worker.lease.key for address, worker in self._workers.items()}

    def _send(self, job: Job, changed: threading.Event) -> dict[Any, _Sent]:
        leases = self._leases()
        future = self._client.submit(
            remote.judge_job, leases, job, workers=list(leases), pure=False
        )
        future.add_done_callback(lambda _: changed.set())
        return {future: _Sent(job, leases)}

    def _has_no_worker(self, sent: _Sent) -> bool:
        """Whether every worker that could take it is gone."""
        return self._leases().items().isdisjoint(sent.leases.items())

    def _collect(self, future: Any, job: Job) -> Submission | None:
        """Fetches a finished job's result. Gives None if the job has to be sent again."""
        try:
            result = self._with_timeout(self._client.gather, future)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt | SystemExit):
                raise
            self._losses[job[0]] += 1
            if future.status != "error" and self._losses[job[0]] < _MAX_LOSSES:
                return None  # its worker died before the result was fetched
            return not_judged(error, job[1].language.name)
        finally:
            future.release()
        if isinstance(result, Submission):
            return result
        self._workers = {
            a: worker for a, worker in self._workers.items() if worker.lease.key != result
        }
        return None

    def _with_timeout(self, method: Callable[..., Any], *arguments: object, **named: object) -> Any:
        """Calls a method of the client, which by itself would wait for a lost worker forever."""

        async def call() -> Any:
            return await method(*arguments, **named)

        return self._client.sync(call, callback_timeout=self._timeout)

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
        if not self._await_workers(_RESTART_TIMEOUTS * self._timeout, strict=False):
            raise JudgeError(f"No usable worker of {self._address} is left. {_GO_ON}")

    def _await_workers(self, seconds: float, strict: bool) -> bool:
        deadline = time.monotonic() + seconds
        while True:
            self._update_workers(strict)
            if self._workers or time.monotonic() > deadline:
                return bool(self._workers)
            self._listen(Progress("Waiting for a worker"))
            time.sleep(_POLL_SECONDS)

    def _update_workers(self, strict: bool) -> None:
        """Forgets the workers that left and prepares those that came.

        An unusable one is an error if `strict`. Once grading is under way, it is only left out.
        """
        present = set(self._client.nthreads())
        self._workers = {a: worker for a, worker in self._workers.items() if a in present}
        self._unusable &= present
        for address in sorted(present - self._workers.keys() - self._unusable):
            if strict:
                self._listen(Progress("Preparing the workers", len(self._workers), len(present)))
            try:
                self._workers[address] = self._prepare(address)
            except Exception as error:
                if address not in self._client.nthreads():
                    continue
                if not isinstance(error, UsageError | JudgeError):
                    error = JudgeError(f"The worker {address} can't be prepared: {error}.")
                if strict:
                    raise error from None
                self._unusable.add(address)
                self._notes.append(f"A worker was left out. {error}")

    def _prepare(self, address: str) -> WorkerLease:
        def run(function: Callable[..., Any], *arguments: object) -> Any:
            return self._client.run(function, *arguments, workers=[address])[address]

        _require_same_judge(f"The worker {address}", lambda: run(*_ASK_VERSION))
        problem, files = self._assignment
        key = f"judge-{os.urandom(8).hex()}"
        lease = self._client.scatter({key: True}, workers=[address], timeout=self._timeout)[key]
        try:
            jobs = run(remote.open_session, key, problem, self._options, sys.executable)
        except (UsageError, JudgeError) as error:
            lease.release()
            raise type(error)(f"On the worker {address}: {error}") from None
        for batch in _batches(files):
            run(remote.store, key, batch)
        return WorkerLease(lease, jobs)


def _require_same_judge(who: str, ask_version: Callable[[], str]) -> None:
    try:
        version = ask_version()
    except (ImportError, AttributeError):
        raise UsageError(f"{who} has no judge: run `{INSTALL}` there, in a clone.") from None
    if version != __version__:
        raise UsageError(
            f"{who} has judge {version}, and this is {__version__}; install the same on both."
        )


def _batches(files: Mapping[str, Path]) -> Iterator[list[tuple[str, bytes]]]:
    """Packs small files together and cuts up large ones, so no machine holds much at once."""
    batch: list[tuple[str, bytes]] = []
    room = _BATCH_BYTES
    for digest, path in files.items():
        with path.open("rb") as file:
            while True:
                batch.append((digest, piece := file.read(room)))
                if room := room - len(piece):
                    break
                yield batch
                batch, room = [], _BATCH_BYTES
    yield batch
