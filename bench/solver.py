"""Check and time fast.py, the HDU 1010 reference. From the root: python -m bench.solver --help."""

import argparse
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest import mock

from solutions.hdu1010 import fast
from tests.solver.frontier import feasible_lengths
from tests.solver.grids import any_grid, as_grid, random_grid

HARD_TESTS = Path(__file__).resolve().parents[1] / "testdata" / "hdu1010" / "hard"
ALL_SECONDS = range(1, 50)
SET_SIZE = 60
RUNS = 5

# A child's peak memory starts from its parent's, so a bare interpreter does the launching.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Case(NamedTuple):
    grid: list[str]
    seconds: int

    def __str__(self) -> str:
        return "\n".join([f"{len(self.grid)} {len(self.grid[0])} {self.seconds}", *self.grid, ""])


def as_test(cases: list[Case]) -> tuple[str, str]:
    """The input, and its answers according to the frontier DP."""
    answers = ["YES\n" if seconds in feasible_lengths(grid) else "NO\n" for grid, seconds in cases]
    return "".join(map(str, cases)) + "0 0 0\n", "".join(answers)


def work(case: Case) -> int:
    """Rounds of deduction: unlike time, the same on every machine."""
    rounds = 0
    deduce = fast.deduce

    def counted(*arguments: int) -> fast.Knowledge | None:
        nonlocal rounds
        rounds += 1
        return deduce(*arguments)

    with mock.patch.object(fast, "deduce", counted):
        fast.can_escape(*case)
    return rounds


def measure(label: str, text: str, answers: str) -> None:
    """Run fast.py as a process, check its output, and print its median CPU time and peak memory."""
    command = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, fast.__file__]
    times, peaks = [], []
    for _ in range(RUNS):
        run = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
        if run.stdout != answers:
            sys.exit(f"{label}: wrong answer on\n{text}")
        seconds, kibibytes = run.stderr.split()
        times.append(float(seconds))
        peaks.append(int(kibibytes) / 1024)
    print(f"{label:<36}{statistics.median(times):7.3f} s{max(peaks):7.1f} MiB", flush=True)


def cross_check(rng: Random, grids: int) -> None:
    """Compare with the frontier DP for every T, on distinct grids. Half of the draws are 7×7."""
    seen: set[tuple[str, ...]] = set()
    yes = 0
    while len(seen) < grids:
        rows, columns = rng.choice([(7, 7), (rng.randint(2, 7), rng.randint(2, 7))])
        grid = any_grid(rng, rows, columns)
        if tuple(grid) in seen:
            continue
        seen.add(tuple(grid))
        lengths = feasible_lengths(grid)
        yes += len(lengths)
        for seconds in ALL_SECONDS:
            if fast.can_escape(grid, seconds) != (seconds in lengths):
                sys.exit(f"The two methods disagree on\n{Case(grid, seconds)}")
    sizes = Counter((len(grid), len(grid[0])) for grid in seen)
    print(
        f"All {grids * len(ALL_SECONDS):,} cases agree ({yes:,} YES), "
        f"on {grids:,} grids of {len(sizes)} sizes ({sizes[7, 7]:,} are 7×7)."
    )


def at_longest_walk(rng: Random, grid: list[str]) -> Case | None:
    """T is the longest walk or 2 more. None if there is no walk, or that T is not legal."""
    lengths = feasible_lengths(grid)
    if lengths and (seconds := max(lengths) + rng.choice([0, 2])) in ALL_SECONDS:
        return Case(grid, seconds)
    return None


def hard_case(rng: Random) -> Case:
    while True:
        if case := at_longest_walk(rng, random_grid(rng, 7, 7, rng.randint(0, 5))):
            return case


def time_sets(rng: Random, pool_size: int, sets: int) -> None:
    """Time the stored hard tests, then fresh sets picked by how hard fast.py itself finds them."""
    measure("start-up alone", *as_test([]))
    for path in sorted(HARD_TESTS.glob("*.in")):
        measure(path.name, path.read_text(), path.with_suffix(".out").read_text())
    pool = sorted((hard_case(rng) for _ in range(pool_size)), key=work, reverse=True)
    for _ in range(sets):
        measure(f"any 60 of {pool_size:,}", *as_test(rng.sample(pool, SET_SIZE)))
    for _ in range(sets):
        others = rng.sample(pool[1 : max(SET_SIZE, pool_size // 10)], SET_SIZE - 1)
        measure("hardest tenth, with the worst", *as_test([pool[0], *others]))
    measure(f"worst 60 of {pool_size:,}", *as_test(pool[:SET_SIZE]))


def nudged(rng: Random, case: Case) -> Case:
    """The case with a wall, S or D moved, and T changed a little or not at all."""
    marks = list("".join(case.grid))
    source = rng.choice([index for index, mark in enumerate(marks) if mark != "."])
    target = (source + rng.choice([1, -1, 7, -7, 6, -6, 8, -8, rng.randrange(49)])) % 49
    marks[source], marks[target] = marks[target], marks[source]
    seconds = case.seconds + rng.choice([0, 0, 0, 2, -2])
    if (marks.index("S") + marks.index("D") + seconds) % 2:
        seconds += rng.choice([1, -1])
    return Case(as_grid(marks, 7), seconds) if seconds in ALL_SECONDS else case


def climb(rng: Random, patience: int, like_hard: bool) -> Case:
    """Hill-climb from a random 7×7 case until `patience` nudges in a row make it no harder."""
    if like_hard:
        case = hard_case(rng)
    else:
        walls = rng.randint(2, 10)
        case = Case(random_grid(rng, 7, 7, walls), 48 - walls - rng.randint(0, 8))
    most, idle = work(case), 0
    while idle < patience:
        candidate = nudged(rng, case)
        if like_hard:
            candidate = at_longest_walk(rng, candidate.grid) or case
        rounds = work(candidate)
        idle = 0 if rounds > most else idle + 1
        if rounds >= most:
            case, most = candidate, rounds
    return case


def hunt(rng: Random, climbs: int, patience: int, like_hard: bool) -> None:
    peaks = [climb(rng, patience, like_hard) for _ in range(climbs)]
    worst = sorted(peaks, key=work, reverse=True)[:SET_SIZE]
    print(f"The worst case takes {work(worst[0]):,} rounds of deduction:\n{worst[0]}")
    measure("that case", *as_test(worst[:1]))
    measure(f"worst {len(worst)} of {climbs:,} climbs", *as_test(worst))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.solver", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    commands = parser.add_subparsers(dest="command", required=True)
    checking = commands.add_parser("check", help="compare with the frontier DP")
    checking.add_argument("--grids", type=int, default=20_000)
    timing = commands.add_parser("time", help="time stored and fresh sets of 60 hard cases")
    timing.add_argument("--pool", type=int, default=4_600)
    timing.add_argument("--sets", type=int, default=5)
    hunting = commands.add_parser("hunt", help="hill-climb to the solver's worst inputs")
    hunting.add_argument("--climbs", type=int, default=100)
    hunting.add_argument("--patience", type=int, default=200)
    hunting.add_argument(
        "--like-hard", action="store_true", help="0-5 walls, and T the longest walk or 2 more"
    )
    options = parser.parse_args()

    rng = Random(options.seed)
    if options.command == "check":
        cross_check(rng, options.grids)
    elif options.command == "time":
        if options.pool < SET_SIZE:
            parser.error(f"--pool must be at least {SET_SIZE}")
        time_sets(rng, options.pool, options.sets)
    else:
        if options.climbs < 1:
            parser.error("--climbs must be at least 1")
        hunt(rng, options.climbs, options.patience, options.like_hard)


if __name__ == "__main__":
    main()
