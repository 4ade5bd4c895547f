"""Tries a solution on an input that is not a stored test, with the reference's answer."""

from dataclasses import dataclass, replace
from pathlib import Path

from judge.engine.case import OUTPUT, Rules, judge_case
from judge.engine.pool import Worker
from judge.model.errors import JudgeError
from judge.model.problem import TestCase
from judge.model.program import Executable
from judge.model.results import CaseResult
from judge.model.verdict import Verdict

_REFERENCE_MIB = 2048
_MAX_BYTES_KEPT = 4 << 20


class ReferenceFailed(JudgeError):
    def __init__(self, name: str, result: CaseResult) -> None:
        super().__init__(f"The reference {name} got {result.verdict}: {result.detail}")
        self.verdict = result.verdict


@dataclass(frozen=True)
class Reference:
    """The solution that supplies answers, with room to be slower than the limits allow."""

    executable: Executable
    rules: Rules

    @classmethod
    def of(cls, executable: Executable, rules: Rules, seconds: float) -> "Reference":
        limits = rules.limits
        memory = max(limits.memory, _REFERENCE_MIB)
        relaxed_limits = replace(limits, time=max(limits.time, seconds), memory=memory)
        return cls(executable, replace(rules, limits=relaxed_limits))

    def answer(self, worker: Worker, given: Path, target: Path, fast: bool = False) -> Path:
        """An answer that is to be stored or shown must not be `fast`, which is a warm fork."""
        test = TestCase("", given, None)
        result = judge_case(worker, self.executable, self.rules, test, checked=False, warm=fast)
        if fast and result.verdict not in (Verdict.AC, Verdict.TLE):
            return self.answer(worker, given, target)
        if result.verdict is not Verdict.AC:
            raise ReferenceFailed(self.executable.name, result)
        target.unlink(missing_ok=True)
        return worker.file(OUTPUT).rename(target)


@dataclass(frozen=True)
class Probe:
    input: bytes
    expected: bytes
    output: bytes  # kept only for a failure
    result: CaseResult

    @property
    def wrong(self) -> bool:
        """Failed for a reason other than time."""
        return self.result.verdict.failed and self.result.verdict is not Verdict.TLE


def written(worker: Worker, name: str, data: bytes) -> Path:
    path = worker.file(name)
    path.unlink(missing_ok=True)
    path.write_bytes(data)
    return path


@dataclass(frozen=True)
class Prober:
    executable: Executable
    rules: Rules
    reference: Reference | None

    def probe(
        self, worker: Worker, data: bytes, expected: bytes | None = None, fast: bool = False
    ) -> Probe:
        """Without `expected`, asks the reference. A `fast` run is a warm fork, and never rerun."""
        given = written(worker, "probe.in", data)
        if expected is None and self.reference and not self.rules.interactor:
            answer = self.reference.answer(worker, given, worker.file("probe.out"), fast)
            expected = answer.read_bytes()
        else:
            answer = written(worker, "probe.out", expected or b"")
        test = TestCase("this input", given, answer)
        result = judge_case(worker, self.executable, self.rules, test, quick=fast, warm=fast)
        if result.verdict is Verdict.JE:
            raise JudgeError(result.detail[:1].upper() + result.detail[1:])
        output = b""
        if result.verdict.failed:
            with worker.file(OUTPUT).open("rb") as file:
                output = file.read(_MAX_BYTES_KEPT)
        return Probe(data, expected or b"", output, result)
