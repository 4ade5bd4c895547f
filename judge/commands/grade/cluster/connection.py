"""Connects to a Dask scheduler, or says in a sentence why that is not possible."""

import contextlib
import logging
import warnings
from collections.abc import Iterator
from typing import Any

from judge.commands.grade.assignment import Assignment
from judge.commands.grade.cluster.client import INSTALL, Cluster
from judge.judging.options import Options
from judge.judging.session import Session
from judge.model.errors import UsageError
from judge.model.results import Progress
from judge.model.words import last_line

_MAX_WAIT_SECONDS = 10


@contextlib.contextmanager
def connected(
    address: str, session: Session, options: Options, assignment: Assignment, notes: list[str]
) -> Iterator[Cluster]:
    """Connects to a scheduler, and checks every worker that is there before anything is judged."""
    session.listen(Progress(f"Connecting to {address}"))
    try:
        import distributed  # noqa: F401
    except ImportError:
        raise UsageError(f"--scheduler needs Dask: run `{INSTALL}` in a clone of judge.") from None
    import dask.config
    from dask.utils import parse_timedelta

    configured = parse_timedelta(dask.config.get("distributed.comm.timeouts.connect"))
    timeout = min(configured or _MAX_WAIT_SECONDS, _MAX_WAIT_SECONDS)
    with _quiet(), dask.config.set({"distributed.comm.timeouts.connect": f"{timeout}s"}):
        client = _connect(address, timeout, notes)
        cluster = Cluster(client, address, session, options, assignment, notes, timeout)
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.close()


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    """Silences Dask, which logs tracebacks for the failures that we report ourselves."""
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str, timeout: float, notes: list[str]) -> Any:
    from distributed import Client
    from distributed.versions import VersionMismatchWarning

    if not address.strip():  # Dask would start a cluster of its own
        raise UsageError("--scheduler needs an address, such as tcp://127.0.0.1:8786.")
    connect: Any = Client
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            client = connect(
                address, timeout=timeout, set_as_default=False, direct_to_workers=False
            )
        except Exception as error:  # each protocol fails in its own way
            raise UsageError(
                f"The Dask scheduler at {address} can't be reached: {_why(error, address)}."
            ) from None
    if any(issubclass(warning.category, VersionMismatchWarning) for warning in caught):
        notes.append("The cluster's machines differ in their versions of Python or Dask.")
    return client


def _why(error: BaseException, address: str) -> str:
    if address.startswith("tls://") and "TLS expects" in str(error):
        return "Dask has no TLS certificates configured (see docs/cluster.md)"
    while error.__cause__:
        error = error.__cause__
    if isinstance(error, TimeoutError | ConnectionError) or "Closed" in type(error).__name__:
        return "no scheduler answers there; check the address, and whether it needs tls://"
    return last_line(str(error)).rstrip(".") or type(error).__name__
