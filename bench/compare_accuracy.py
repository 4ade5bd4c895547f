"""How often `judge compare` is wrong. From the root: python -m bench.compare_accuracy --help.

Two copies of one program should be called different in at most 5% of comparisons, and a program
with three times the work should be reported within 10% of 3×. It exits with 1 if either fails.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import judge
from judge.commands.compare.results import SolutionStats

MOST_FALSE_ALARMS, TRUE_RATIO, TOLERANCE = 0.05, 3, 0.1

COPY_STEPS, PYTHON_STEPS = 300_000, 1_000_000
PYTHON = """
def work(steps):
    state = 1
    for _ in range(steps):
        state = (state * 5 + 1) % 8191
    return state

print(int(work(STEPS) >= 0))
"""
# Each step needs the one before, so the compiler can neither skip nor overlap them.
C_STEPS = 40_000_000
C = """
#include <stdio.h>
int main(void) {
    unsigned long long state = 1;
    for (long step = 0; step < STEPS; step++) state = (state ^ state >> 7) * 6364136223846793005u;
    printf("%d\\n", state != 0);
}
"""


def program(folder: Path, name: str, source: str, steps: int) -> str:
    (folder / name).write_text(source.replace("STEPS", str(steps)))
    return str(folder / name)


def repeat(folder: Path, pair: list[str], times: int, seconds: float) -> list[SolutionStats]:
    """The second program's figures, from separate comparisons."""
    solutions = []
    for done in range(times):
        if sys.stderr.isatty():
            print(f"{done}/{times}", end="\r", file=sys.stderr)
        result = judge.compare(None, *pair, seconds=seconds, tests=folder / "tests")
        if any(s.verdict != "AC" for s in result.solutions):
            sys.exit(f"The benchmark did not finish. {result.conclusion}")
        solutions.append(result.solutions[1])
    return solutions


def rarely_different(solutions: list[SolutionStats]) -> bool:
    alarms = sum(stats.significant for stats in solutions)
    rounds = statistics.median(len(stats.tests[0].runs_ms) for stats in solutions)
    print(f"Two copies: called different in {alarms} of {len(solutions)} ({rounds:g} rounds each)")
    return alarms <= MOST_FALSE_ALARMS * len(solutions)


def near_the_truth(title: str, ratios: list[float | None]) -> bool:
    known = [ratio for ratio in ratios if ratio is not None]
    near = sum(abs(ratio / TRUE_RATIO - 1) <= TOLERANCE for ratio in known)
    print(
        f"{title}: within {TOLERANCE:.0%} in {near} of {len(ratios)}"
        f" (median {statistics.median(known):.2f}×, from {min(known):.2f} to {max(known):.2f})"
    )
    return near == len(ratios)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=100, help="comparisons of two copies")
    parser.add_argument("--triples", type=int, default=10, help="of a true 3×, in each language")
    parser.add_argument("--seconds", type=float, default=1, help="for copies; a 3× gets triple")
    arguments = parser.parse_args()
    if min(arguments.copies, arguments.triples, arguments.seconds) <= 0:
        parser.error("each number must be above 0")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tests").mkdir()
        for file in ("1.in", "1.out"):
            (folder / "tests" / file).write_text("1\n")

        def triples(suffix: str, source: str, steps: int) -> list[SolutionStats]:
            pair = [program(folder, f"{n}{suffix}", source, n * steps) for n in (TRUE_RATIO, 1)]
            return repeat(folder, pair, arguments.triples, 3 * arguments.seconds)

        copies = [program(folder, file, PYTHON, COPY_STEPS) for file in ("a.py", "b.py")]
        passed = rarely_different(repeat(folder, copies, arguments.copies, arguments.seconds))
        net = [s.over_baseline.without_startup.value for s in triples(".py", PYTHON, PYTHON_STEPS)]
        passed &= near_the_truth("3× in Python, without start-up", net)
        if shutil.which("gcc"):
            passed &= near_the_truth("3× in C", [s.speedup for s in triples(".c", C, C_STEPS)])
        else:
            print("3× in C: not measured, as gcc is not installed")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
