"""Searches for an input on which a solution fails, or for the one on which it is slowest."""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from judge.commands.stress.sizes import DEFAULT_SIZES, Sizes
from judge.engine.pool import Worker
from judge.judging.adding import AddResult, Disagreement, add_test, require_writable
from judge.judging.hooks import CaseHooks
from judge.judging.locate import find_problem, find_solution, read_solution
from judge.judging.options import Options, require_positive
from judge.judging.probe import Probe, Prober
from judge.judging.problem import BuiltProblem, ReferenceFailed
from judge.judging.session import Session
from judge.judging.shrinking import Make, Shrinker
from judge.model.errors import CompileError, JudgeError, UsageError, describe_error
from judge.model.problem import Problem
from judge.model.results import CaseResult, Progress
from judge.model.verdict import Verdict
from judge.model.words import decoded, pluralize

_SEEDS_PER_SMALLER_SIZE = 25
_SHORT_LIMIT_SHARE, _SHORTEST_LIMIT = 0.2, 0.1
_SLOWEST_RETIMED = 3
_VALIDATED_FIRST, _VALIDATED_EVERY = 4, 25  # rounds; every failure is validated too


class Plan(NamedTuple):
    """The flags that only stress has."""

    against: str | None = None
    generator: Path | None = None
    seconds: float = 10.0
    seed: int = 1
    size: int | None = None
    slowest: bool = False
    save: bool = False


@dataclass(frozen=True)
class Finding:
    """An input, shrunk if it shows a failure. `seed` and `size` made the one that it came from."""

    result: CaseResult
    seed: int
    size: int = 0
    input: str = ""
    expected: str = ""
    output: str = ""
    drawing: str = ""
    cases: int = 0  # 0 where the problem can't split an input
    keeps_state: bool = False  # it took several cases, each of which passes alone
    original_bytes: int = 0
    repeatable: bool = False  # the generator gives the same input for the same arguments
    folder: Path | None = None  # holds it as a test, until the cache is cleared; None for CE

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict


@dataclass(frozen=True)
class StressResult:
    solution: str
    rounds: int
    seconds: float
    failure: Finding | None = None
    slowest: Finding | None = None
    notes: tuple[str, ...] = ()
    interrupted: bool = False
    saved: AddResult | None = None


class _Round(NamedTuple):
    seed: int
    size: int
    probe: Probe


def stress(
    session: Session, options: Options, problem_name: str | None, solution_name: str, plan: Plan
) -> StressResult:
    """Runs a solution on generated inputs. Ctrl-C gives what was found so far."""
    problem = find_problem(session, options, problem_name, solution_name, needs_tests=False)
    if plan.save:
        require_writable(problem)
    require_positive("--seconds", plan.seconds)
    program = read_solution(session, find_solution(session, problem, solution_name), options)
    if not (generator := plan.generator or problem.generator):
        raise UsageError("There is no generator: name a problem that has one, or use --generator.")
    if not (plan.against or problem.reference or problem.interactor):
        raise UsageError("There is no reference solution to give the answers; use --against.")
    against = find_solution(session, problem, plan.against) if plan.against else None
    built = BuiltProblem(session, replace(problem, generator=generator), against)
    built.prepare("generator", "validators")
    solution = built.build(program)
    if isinstance(solution.error, CompileError):
        failure = Finding(CaseResult("", Verdict.CE, detail=str(solution.error)), plan.seed)
        return StressResult(program.name, 0, 0, failure)
    if solution.error:
        raise solution.error
    built.prepare("reference")
    prober = Prober(built, solution, 2 * built.rules.limits.time, options.group or "")
    result = _Search(prober, plan).result()
    return _saved(session, problem, options.group, result) if plan.save else result


def _saved(
    session: Session, problem: Problem, group: str | None, result: StressResult
) -> StressResult:
    """Adds what was found as a test. If that fails, the finding is still worth showing."""
    finding = result.failure or result.slowest
    if not finding or not finding.folder or result.interrupted:
        return result
    given, name = finding.folder / "found.in", f"stress-{finding.seed}"
    answer = None if problem.interactor else finding.folder / "found.out"
    try:
        return replace(
            result, saved=add_test(BuiltProblem(session, problem), given, answer, name, group)
        )
    except (Disagreement, UsageError, JudgeError, OSError) as error:
        return replace(result, notes=(*result.notes, f"It was not saved. {describe_error(error)}"))


class _Search:
    def __init__(self, prober: Prober, plan: Plan) -> None:
        self._prober, self._plan = prober, plan
        self._built, self._session = prober.built, prober.built.session
        self._all_sizes = Sizes(*self._built.problem.stress_sizes or DEFAULT_SIZES)
        self._sizes = self._all_sizes if plan.size is None else Sizes(plan.size, plan.size)
        self._started = time.monotonic()
        self._rounds = 0
        self._inputs: set[int] = set()
        self._interrupted = False
        self._wrong: _Round | None = None
        self._timeout: _Round | None = None
        self._slowest: list[_Round] = []
        self._notes: list[str] = []

    def result(self) -> StressResult:
        try:
            while self._search():
                continue
            if self._rounds > 1 and len(self._inputs) == 1:
                self._notes.append("The generator gave the same input in every round.")
        except KeyboardInterrupt:
            self._interrupted = True
        seconds, failure, slowest = self._elapsed(), None, None
        if found := self._wrong or self._timeout:
            failure = self._finding(found, shrink=not self._interrupted and not self._plan.slowest)
            slowest = failure if found is self._timeout and self._plan.slowest else None
        elif self._slowest:
            slowest = self._finding(self._retime_slowest(), shrink=False)
        name, notes = self._prober.solution.program.name, tuple(self._notes)
        return StressResult(name, self._rounds, seconds, failure, slowest, notes, self._interrupted)

    def _elapsed(self) -> float:
        return time.monotonic() - self._started

    def _generate(self, worker: Worker, seed: int, size: int, validate: bool = False) -> bytes:
        groups = [self._prober.group] if validate else []
        return self._built.generate(
            worker, seed, size, worker.file("generated"), groups
        ).read_bytes()

    def _require_legal(self, worker: Worker, seed: int, size: int, data: bytes) -> None:
        path = worker.write("probe.in", data)
        self._built.require_legal(worker, path, f"seed {seed}, size {size}", [self._prober.group])

    def _round_numbers(self) -> Iterator[int]:
        for number in count(self._rounds):
            if number and self._elapsed() >= self._plan.seconds:
                return
            yield number

    def _search(self) -> bool:
        """Runs rounds in order. Returns True if one changed the sizes, and it must start again."""
        sizes, prober = self._sizes, self._prober
        if self._timeout:  # more of those would only cost time
            rules = prober.solution.rules
            short = max(_SHORTEST_LIMIT, rules.limits.time * _SHORT_LIMIT_SHARE)
            rules = rules.with_limits(time=min(rules.limits.time, short))
            prober = replace(prober, solution=prober.solution._replace(rules=rules))

        def play(worker: Worker, number: int) -> tuple[int, int, bytes, Probe | ReferenceFailed]:
            seed = self._plan.seed + number
            size = sizes.high if self._plan.slowest and number % 2 else sizes.of_round(number)
            validate = number < _VALIDATED_FIRST or number % _VALIDATED_EVERY == 0
            data = self._generate(worker, seed, size, validate)
            try:
                probe = prober.probe(worker, data, fast=True)
                if probe.wrong or (probe.result.verdict.failed and prober is self._prober):
                    probe = self._prober.probe(worker, data)
            except ReferenceFailed as failure:
                self._require_legal(worker, seed, size, data)
                return seed, size, data, failure
            return seed, size, data, probe

        with self._session.pool.in_order(play, self._round_numbers()) as results:
            for _, (seed, size, data, outcome) in results:
                self._rounds += 1
                if len(self._inputs) < 2:
                    self._inputs.add(hash(data))
                self._report_progress()
                if isinstance(outcome, ReferenceFailed):
                    self._lower_the_sizes(seed, size, outcome)
                elif outcome.wrong:
                    self._wrong = _Round(seed, size, outcome)
                    return False
                elif outcome.result.verdict is Verdict.TLE:
                    self._timeout = self._timeout or _Round(seed, size, outcome)
                    if self._plan.slowest:
                        return False
                    self._sizes = replace(sizes, slow_from=min(size, sizes.slow_from or size))
                elif self._plan.slowest:
                    rounds = [*self._slowest, _Round(seed, size, outcome)]
                    self._slowest = sorted(rounds, key=_time, reverse=True)[:_SLOWEST_RETIMED]
                if self._sizes != sizes:
                    return True
        return False

    def _report_progress(self) -> None:
        elapsed = self._elapsed()
        note = f"{pluralize(self._rounds, 'round')}, {self._rounds / elapsed:.0f} a second"
        self._session.listen(Progress("Searching", elapsed, float(self._plan.seconds), note))

    def _lower_the_sizes(self, seed: int, size: int, failure: ReferenceFailed) -> None:
        """Goes on below a size that the reference is too slow for. Its crash is an error."""
        if failure.verdict is not Verdict.TLE or size <= self._sizes.low:
            raise JudgeError(f"{failure} (seed {seed}, size {size})")
        self._sizes = replace(self._sizes, high=size - 1)
        self._notes = [
            f"The reference is too slow at size {size}, so only smaller sizes were used."
        ]

    def _retime_slowest(self) -> _Round:
        """Times the slowest rounds again, each alone, as they had shared the machine."""
        worker, probe = self._session.pool.worker, self._prober.probe
        return max(
            (r._replace(probe=probe(worker, r.probe.input)) for r in self._slowest), key=_time
        )

    def _finding(self, found: _Round, shrink: bool) -> Finding:
        worker, (seed, size, probe) = self._session.pool.worker, found
        self._require_legal(worker, seed, size, probe.input)
        hooks, keeps_state = CaseHooks(self._built), False
        repeatable = self._generate(worker, seed, size) == probe.input
        if shrink:
            shrinker = Shrinker(self._prober, hooks, probe)
            try:
                shrinker.shrink(self._smaller_inputs(size))
            except KeyboardInterrupt:
                self._interrupted = True
            probe = shrinker.confirmed()
            keeps_state = shrinker.needs_several_cases and probe.wrong
        drawn = probe.wrong and not self._built.problem.interactor
        return Finding(
            result=probe.result,
            seed=seed,
            size=size,
            input=decoded(probe.input),
            expected=decoded(probe.expected),
            output=decoded(probe.output),
            drawing=hooks.draw(worker, probe) if drawn else "",
            cases=len(hooks.split(worker, probe.input)),
            keeps_state=keeps_state,
            original_bytes=len(found.probe.input),
            repeatable=repeatable,
            folder=self._keep(probe),
        )

    def _smaller_inputs(self, failed_size: int) -> Iterator[Make]:
        """Inputs that depend on the size alone, so that the printed command finds the same one."""
        for size in Sizes(min(failed_size, self._all_sizes.low), failed_size).below(failed_size):
            for seed in range(1, 1 + _SEEDS_PER_SMALLER_SIZE):
                yield partial(self._generate, seed=seed, size=size)

    def _keep(self, probe: Probe) -> Path:
        folder = self._session.cache_folder / "found" / hashlib.sha256(probe.input).hexdigest()[:8]
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "found.in").write_bytes(probe.input)
        (folder / "found.out").write_bytes(probe.expected)
        return folder


def _time(played: _Round) -> float:
    return played.probe.result.cpu_ms
