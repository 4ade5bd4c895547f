"""Calls a problem's optional cases.py, in the sandbox like any other tool."""

import json
from collections.abc import Iterator

from judge.engine.launch import DRIVERS, with_driver
from judge.engine.pool import Worker
from judge.judging.probe import Probe
from judge.judging.problem import BuiltProblem
from judge.model.errors import JudgeError
from judge.model.problem import Tool
from judge.model.words import decoded

MAX_INPUT_BYTES = 4 << 20
_STEPS_AT_FIRST, _STEP_CHARACTERS = 64, 1 << 20


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


class CaseHooks:
    """The functions of cases.py. Each method works whether or not the problem has the function."""

    def __init__(self, built: BuiltProblem) -> None:
        self._tool = None
        if path := built.problem.case_hooks:
            tool = built.build_tool(Tool(path), "module")
            self._tool = tool._replace(
                executable=with_driver(tool.executable, DRIVERS / "hooks.py")
            )

    def _call(
        self, worker: Worker, name: str, *arguments: object, skip: int = 0, steps: int = 0
    ) -> str | list[str] | None:
        if not self._tool:
            return None
        most, characters = (steps, _STEP_CHARACTERS) if steps else (1 << 30, 1 << 30)
        request = {"arguments": arguments, "skip": skip, "most": most, "characters": characters}
        stdin, stdout = worker.write("request", json.dumps(request).encode()), worker.file("reply")
        if failure := self._tool.run(worker, (name,), stdout, stdin):
            raise JudgeError(f"`{name}` in cases.py {failure}")
        try:
            reply = json.loads(stdout.read_bytes())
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
        """Splits an input into its cases. Gives none if the problem can't, or the input is huge."""
        small = len(data) <= MAX_INPUT_BYTES
        return list(self._call(worker, "split", _text(data)) or ()) if small else []

    def join(self, worker: Worker, cases: list[str]) -> bytes:
        joined = self._call(worker, "join", cases)
        return _bytes(joined if isinstance(joined, str) else "".join(cases))

    def steps(self, worker: Worker, data: bytes) -> Iterator[list[bytes]]:
        """Gives batches of simpler inputs. The first is small, as one of those usually works."""
        skip, steps = 0, _STEPS_AT_FIRST
        while batch := self._call(worker, "shrink", _text(data), skip=skip, steps=steps):
            yield [_bytes(step) for step in batch]
            skip, steps = skip + len(batch), steps * 16

    def has_steps(self, worker: Worker, data: bytes) -> bool:
        return self._call(worker, "shrink", _text(data), steps=1) is not None

    def board(self, worker: Worker, data: bytes) -> list[str]:
        small = len(data) <= MAX_INPUT_BYTES
        return list(self._call(worker, "board", _text(data)) or ()) if small else []

    def draw(self, worker: Worker, probe: Probe) -> str:
        if len(probe.input) > MAX_INPUT_BYTES:
            return ""
        texts = map(decoded, (probe.input, probe.output, probe.expected))
        return str(self._call(worker, "draw", *texts) or "")
