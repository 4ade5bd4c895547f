"""Calls a problem's optional cases.py, in the sandbox like any other tool."""

import json
from collections.abc import Iterator
from pathlib import Path

from judge.engine.launch import DRIVERS, driven, tool_command
from judge.engine.pool import Worker
from judge.engine.verdict import describe_stop
from judge.judging.probe import Probe, written
from judge.judging.session import Session
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.model.words import decoded

_MAX_INPUT_BYTES = 4 << 20
_STEPS_AT_FIRST, _STEP_CHARACTERS = 64, 1 << 20


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class CaseHooks:
    """Each method works whether or not the problem has the function."""

    def __init__(self, session: Session, problem: Problem) -> None:
        self._seconds = problem.limits.tool_time
        self._executable = None
        if problem.case_hooks:
            module = session.build_trusted(problem.case_hooks, "module")
            self._executable = driven(module, DRIVERS / "hooks.py")

    def _call(
        self, worker: Worker, name: str, *arguments: object, skip: int = 0, steps: int = 0
    ) -> str | list[str] | None:
        if not self._executable:
            return None
        most, characters = (steps, _STEP_CHARACTERS) if steps else (1 << 30, 1 << 30)
        request = {"arguments": arguments, "skip": skip, "most": most, "characters": characters}
        stdin = written(worker, "request", json.dumps(request).encode())
        command = tool_command(
            self._executable, (name,), self._seconds, worker.file("reply"), stdin
        )
        execution = worker.run(command)
        if execution.fault or execution.stop or execution.exit_code:
            raise JudgeError(f"`{name}` in cases.py {describe_stop(execution, command)}")
        try:
            reply = json.loads(Path(command.stdout).read_bytes())
        except ValueError:
            reply = False
        single = name in ("join", "draw")
        items = [reply] if single else reply if isinstance(reply, list) else [False]
        if reply is not None and not all(isinstance(item, str) for item in items):
            raise JudgeError(
                f"`{name}` in cases.py must give {'a string' if single else 'strings'}."
            )
        return reply  # type: ignore[no-any-return]

    def split(self, worker: Worker, data: bytes) -> list[str]:
        """No cases where the problem can't split, or the input is huge."""
        small = len(data) <= _MAX_INPUT_BYTES
        return list(self._call(worker, "split", _text(data)) or ()) if small else []

    def join(self, worker: Worker, cases: list[str]) -> bytes:
        joined = self._call(worker, "join", cases)
        return _bytes(joined if isinstance(joined, str) else "".join(cases))

    def steps(self, worker: Worker, data: bytes) -> Iterator[list[bytes]]:
        """Batches of simpler inputs: the first is small, as it usually holds a step that works."""
        skip, steps = 0, _STEPS_AT_FIRST
        while batch := self._call(worker, "shrink", _text(data), skip=skip, steps=steps):
            yield [_bytes(step) for step in batch]
            skip, steps = skip + len(batch), steps * 16

    def has_steps(self, worker: Worker, data: bytes) -> bool:
        return self._call(worker, "shrink", _text(data), steps=1) is not None

    def draw(self, worker: Worker, probe: Probe) -> str:
        if len(probe.input) > _MAX_INPUT_BYTES:
            return ""
        texts = map(decoded, (probe.input, probe.output, probe.expected))
        return str(self._call(worker, "draw", *texts) or "")
