"""Hunts for an input on which a solution fails, or for the one on which it is slowest."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.commands.stress.sizes import DEFAULT_SIZES, Sizes
from judge.engine import tools
from judge.engine.pool import Worker
from judge.files import text
from judge.judging.hooks import CaseHooks
from judge.judging.locate import find_solution, listed_solution
from judge.judging.options import require_positive
from judge.judging.probe import Probe, Prober, Reference, ReferenceFailed, written
from judge.judging.session import Session, rules_for
from judge.judging.shrinking import Make, Shrinker
from judge.judging.validation import Validators
from judge.model.errors import JudgeError, UsageError
from judge.model.events import Progress
from judge.model.problem import Problem, Tool
from judge.model.results import CaseResult
from judge.model.verdict import Verdict
from judge.model.words import decoded, pluralize

_SEEDS_PER_SMALLER_SIZE = 25
_SHORT_LIMIT_SHARE, _SHORTEST_LIMIT = 0.2, 0.1
_SLOWEST_RETIMED = 3
_VALIDATED_FIRST, _VALIDATED_EVERY = 4, 25  # rounds; every failure is validated too


@dataclass(frozen=True)
class Plan:
    against: str | None = None
    generator: Path | None = None
    seconds: float = 10.0
    seed: int = 1
    size: int | None = None
    slowest: bool = False


@dataclass(frozen=True)
class Finding:
    """An input, shrunk if it shows a failure. `seed` and `size` made the one that it came from."""

    verdict: Verdict
    seed: int
    size: int
    input: str
    expected: str
    output: str
    result: CaseResult
    drawing: str
    cases: int  # 0 where the problem can't split an input
    keeps_state: bool  # it took several cases, each of which passes alone
    original_bytes: int
    repeatable: bool  # the generator gives the same input for the same arguments
    folder: Path  # holds it as a test, until the cache is cleared


@dataclass(frozen=True)
class StressResult:
    solution: str
    rounds: int
    seconds: float
    failure: Finding | None = None
    slowest: Finding | None = None
    notes: tuple[str, ...] = ()
    interrupted: bool = False


class _Round(NamedTuple):
    seed: int
    size: int
    probe: Probe


def stress(session: Session, problem: Problem, solution: str, plan: Plan) -> StressResult:
    require_positive("--seconds", plan.seconds)
    hunt = _Hunt(session, problem, solution, plan)
    try:
        hunt.search()
    except KeyboardInterrupt:
        hunt.interrupted = True
    result = StressResult(hunt.name, hunt.rounds, hunt.elapsed())
    if found := hunt.wrong or hunt.timeout:
        finding = hunt.finding(found, shrink=not hunt.interrupted and not plan.slowest)
        result = replace(
            result,
            failure=finding,
            slowest=finding if found is hunt.timeout and plan.slowest else None,
        )
    elif plan.slowest and hunt.slowest:
        result = replace(result, slowest=hunt.finding(hunt.retime_slowest(), shrink=False))
    return replace(result, notes=tuple(hunt.notes), interrupted=hunt.interrupted)


class _Hunt:
    def __init__(self, session: Session, problem: Problem, solution: str, plan: Plan) -> None:
        self._bench, self._problem, self._plan = session, problem, plan
        program = session.read_solution(find_solution(session, problem, solution))
        if not (generator := plan.generator or problem.generator):
            raise UsageError("There is no generator: name a problem that has one, or --generator.")
        reference = _reference_path(session, problem, plan)
        self.name = program.name
        self._generator = session.build_tool(Tool(generator), "generator", problem)
        self._validators = Validators(session, problem)
        executable = session.build_solution(program, problem)
        rules = session.rules(problem)
        answers = None
        if reference:
            built = session.build_trusted(reference, "reference")
            answers = Reference.of(built, rules, 2 * rules.limits.time)
        self._prober = Prober(executable, rules_for(executable, rules), answers)
        low, high = problem.stress_sizes or DEFAULT_SIZES
        self._sizes = Sizes(low, high) if plan.size is None else Sizes(plan.size, plan.size)
        self._started = time.monotonic()
        self.rounds = 0
        self._inputs: set[int] = set()
        self.interrupted = False
        self.wrong: _Round | None = None
        self.timeout: _Round | None = None
        self.slowest: list[_Round] = []
        self.notes: list[str] = []

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def _generate(self, worker: Worker, seed: int, size: int) -> bytes:
        path = worker.file("generated")
        tools.generate(worker, self._generator, seed, size, path)
        return path.read_bytes() if self._problem.binary else b"".join(text.clean_blocks(path))

    def search(self) -> None:
        """Takes rounds in order, and starts afresh after each that changes the plan."""
        while self._search_on():
            continue
        if self.rounds > 1 and len(self._inputs) == 1:
            self.notes.append("The generator gave the same input in every round.")

    def _numbers(self) -> Iterator[int]:
        for number in count(self.rounds):
            if number and self.elapsed() >= self._plan.seconds:
                return
            yield number

    def _search_on(self) -> bool:
        sizes, prober = self._sizes, self._prober
        if self.timeout:  # more of those would only cost time
            limits = prober.rules.limits
            short = min(limits.time, max(_SHORTEST_LIMIT, limits.time * _SHORT_LIMIT_SHARE))
            prober = replace(
                prober, rules=replace(prober.rules, limits=replace(limits, time=short))
            )

        def play(worker: Worker, number: int) -> tuple[int, int, bytes, Probe | ReferenceFailed]:
            seed = self._plan.seed + number
            size = sizes.high if self._plan.slowest and number % 2 else sizes.of_round(number)
            data = self._generate(worker, seed, size)
            if number < _VALIDATED_FIRST or number % _VALIDATED_EVERY == 0:
                self._require_legal(worker, seed, size, data)
            try:
                probe = prober.probe(worker, data, fast=True)
                if probe.wrong or (probe.result.verdict.failed and prober is self._prober):
                    probe = self._prober.probe(worker, data)
            except ReferenceFailed as failure:
                self._require_legal(worker, seed, size, data)
                return seed, size, data, failure
            return seed, size, data, probe

        with self._bench.pool.in_order(play, self._numbers()) as results:
            for _, (seed, size, data, outcome) in results:
                self.rounds += 1
                if len(self._inputs) < 2:
                    self._inputs.add(hash(data))
                self._report_progress()
                if isinstance(outcome, ReferenceFailed):
                    self._spare_the_reference(seed, size, outcome)
                elif outcome.wrong:
                    self.wrong = _Round(seed, size, outcome)
                    return False
                elif outcome.result.verdict is Verdict.TLE:
                    self.timeout = self.timeout or _Round(seed, size, outcome)
                    if self._plan.slowest:
                        return False
                    self._sizes = replace(sizes, slow_from=min(size, sizes.slow_from or size))
                elif self._plan.slowest:
                    rounds = [*self.slowest, _Round(seed, size, outcome)]
                    self.slowest = sorted(rounds, key=_time, reverse=True)[:_SLOWEST_RETIMED]
                if self._sizes != sizes:
                    return True
        return False

    def _report_progress(self) -> None:
        elapsed = self.elapsed()
        note = f"{pluralize(self.rounds, 'round')}, {self.rounds / elapsed:.0f} a second"
        self._bench.listen(Progress("Searching", elapsed, float(self._plan.seconds), note))

    def _spare_the_reference(self, seed: int, size: int, failure: ReferenceFailed) -> None:
        """A brute force can't be expected to manage every size, but it must not crash."""
        if failure.verdict is Verdict.TLE and size > self._sizes.low:
            self._sizes = replace(self._sizes, high=size - 1)
            self.notes = [f"The reference is too slow at size {size}, so the sizes stayed below."]
            return
        raise JudgeError(f"{failure} (seed {seed}, size {size})")

    def _require_legal(self, worker: Worker, seed: int, size: int, data: bytes) -> None:
        given, group = written(worker, "probe.in", data), self._bench.options.group or ""
        if reason := self._validators.validation_error(worker, given, group):
            which = f"seed {seed}, size {size}"
            raise JudgeError(f"The generator's input for {which} is illegal: {reason}")

    def retime_slowest(self) -> _Round:
        """In fresh runs with nothing beside them, as the rounds shared the machine."""
        worker = self._bench.pool.worker
        probes = (self._prober.probe(worker, r.probe.input) for r in self.slowest)
        return max(
            (r._replace(probe=p) for r, p in zip(self.slowest, probes, strict=True)), key=_time
        )

    def finding(self, found: _Round, shrink: bool) -> Finding:
        session, (seed, size, probe) = self._bench, found
        self._require_legal(session.pool.worker, seed, size, probe.input)
        hooks = CaseHooks(session, self._problem)
        repeatable = self._generate(session.pool.worker, seed, size) == probe.input
        keeps_state = False
        if shrink:
            shrinker = Shrinker(session, self._prober, self._validators, hooks, probe)
            try:
                shrinker.shrink(self._smaller_inputs(size))
            except KeyboardInterrupt:
                self.interrupted = True
            probe = shrinker.confirmed()
            keeps_state = shrinker.needs_several_cases and probe.wrong
        drawn = probe.wrong and not self._problem.interactor
        return Finding(
            verdict=probe.result.verdict,
            seed=seed,
            size=size,
            input=decoded(probe.input),
            expected=decoded(probe.expected),
            output=decoded(probe.output),
            result=probe.result,
            drawing=hooks.draw(session.pool.worker, probe) if drawn else "",
            cases=len(hooks.split(session.pool.worker, probe.input)),
            keeps_state=keeps_state,
            original_bytes=len(found.probe.input),
            repeatable=repeatable,
            folder=_keep(session, probe),
        )

    def _smaller_inputs(self, failed_size: int) -> Iterator[Make]:
        """They depend on the size alone, so that the printed command gives the same result."""
        low = min(failed_size, (self._problem.stress_sizes or DEFAULT_SIZES)[0])
        for size in Sizes(low, failed_size).below(failed_size):
            for seed in range(1, 1 + _SEEDS_PER_SMALLER_SIZE):
                yield partial(self._generate, seed=seed, size=size)


def _time(played: _Round) -> float:
    return played.probe.result.cpu_ms


def _reference_path(session: Session, problem: Problem, plan: Plan) -> Path | None:
    if plan.against:
        return find_solution(session, problem, plan.against)
    if problem.reference:
        return listed_solution(problem, problem.reference, "reference")
    if not problem.interactor:
        raise UsageError("There is no reference solution to give the answers; use --against.")
    return None


def _keep(session: Session, probe: Probe) -> Path:
    import hashlib

    folder = session.cache_folder / "found" / hashlib.sha256(probe.input).hexdigest()[:8]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "found.in").write_bytes(probe.input)
    (folder / "found.out").write_bytes(probe.expected)
    return folder
