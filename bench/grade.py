"""Times `judge grade` on one core and on two, locally and through Dask, and watches its memory.

    python -m bench.grade [--students 300] [--tests 20]

It needs Linux, gcc and the extra `cluster`. Every run is isolated and starts with an empty cache.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

C = """#include <stdio.h>
int main(void) {{ /* {mark} */
    long n, x, sum = 0;
    for (scanf("%ld", &n); n-- && scanf("%ld", &x) == 1;) sum += x;
    printf("%ld\\n", sum + {error});
}}
"""
PYTHON = "input()  # {mark}\nprint(sum(map(int, input().split())) + {error})\n"
PYTHON_EVERY, WRONG_EVERY = 10, 3
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
LARGER = 10
TESTS_OF_LARGER = 4  # with all of them, the large class alone would take five minutes


class Run(NamedTuple):
    seconds: float
    peak_mib: float  # of the grader's own process


def write_tests(folder: Path, count: int) -> Path:
    folder.mkdir()
    for test in range(1, count + 1):
        numbers = range(test, test + 200)
        (folder / f"{test}.in").write_text(f"{len(numbers)}\n{' '.join(map(str, numbers))}\n")
        (folder / f"{test}.out").write_text(f"{sum(numbers)}\n")
    return folder


def write_class(path: Path, students: int, alike: bool = False) -> Path:
    """Programs that are `alike` are all in C and share their builds, which saves time."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            python = not alike and number % PYTHON_EVERY == 0
            source = (PYTHON if python else C).format(
                mark="" if alike else number, error=int(number % WRONG_EVERY == 0)
            )
            archive.writestr(f"s{number:04}/main.{'py' if python else 'c'}", source)
    return path


def start(words: list[object], cores: list[int], **more: object) -> subprocess.Popen:
    return subprocess.Popen(
        [sys.executable, "-m", *map(str, words)],
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
        **more,
    )


def peak_kib(pid: int) -> int:
    """Unlike ru_maxrss, this leaves out the compilers."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next((int(line.split()[1]) for line in lines if line.startswith("VmHWM")), 0)


def grade(submissions: Path, tests: Path, cores: list[int], *flags: str) -> Run:
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/json", "w+") as printed:
        words = ["judge", "grade", submissions, "--tests", tests, "--json", *flags]
        words += ["--csv", f"{folder}/marks.csv", "--html", f"{folder}/marks.html"]
        began, peak = time.perf_counter(), 0
        process = start(words, cores, stdout=printed, env=os.environ | {"JUDGE_CACHE": folder})
        while process.poll() is None:
            peak = max(peak, peak_kib(process.pid))
            time.sleep(0.02)
        seconds = time.perf_counter() - began
        printed.seek(0)
        result = json.load(printed)
    if process.returncode:
        sys.exit(f"judge grade failed: {result.get('error') or result['totals']}")
    for number, row in enumerate(result["submissions"]):
        if row["verdict"] != ("WA" if number % WRONG_EVERY == 0 else "AC"):
            sys.exit(f"A verdict is wrong: {row}")
    return Run(seconds, peak / 1024)


@contextlib.contextmanager
def cluster(cores: list[int]) -> Iterator[str]:
    """A worker on each core. The scheduler has no core of its own."""
    from distributed import Client

    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        file = f"{folder}/scheduler.json"

        def serve(role: str, on: list[int], *flags: str) -> None:
            words = [f"distributed.cli.dask_{role}", *LOOPBACK, "--scheduler-file", file, *flags]
            process = start(words, on, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.terminate)

        serve("scheduler", cores, "--port", "0")
        for core in cores:
            serve("worker", [core], "--no-nanny", "--nthreads", "1", "--local-directory", folder)
        with Client(scheduler_file=file) as client:
            client.wait_for_workers(len(cores), timeout=60)
            address = client.scheduler.address
        yield address


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--tests", type=int, default=20)
    asked = parser.parse_args()
    two = sorted(os.sched_getaffinity(0))[:2]
    if len(two) < 2:
        sys.exit("This needs two cores.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tests = write_tests(folder / "tests", asked.tests)
        submissions = write_class(folder / "class.zip", asked.students)

        def locally(cores: list[int]) -> Run:
            return grade(submissions, tests, cores)

        def through_dask(cores: list[int]) -> Run:
            with cluster(cores) as address:
                return grade(submissions, tests, cores, "--scheduler", address)

        print(f"{asked.students} submissions × {asked.tests} tests; 1 in {PYTHON_EVERY} is Python")
        print("\n| Where | One core | Two cores | Speed-up | Grader's peak memory |")
        print("|---|--:|--:|--:|--:|")
        for where, measure in (("Local", locally), ("Dask", through_dask)):
            slow, fast = measure(two[:1]), measure(two)
            times = f"{slow.seconds:.1f} s | {fast.seconds:.1f} s"
            gain = slow.seconds / fast.seconds
            print(f"| {where} | {times} | {gain:.2f}× | {fast.peak_mib:.1f} MiB |", flush=True)

        few = write_tests(folder / "few", TESTS_OF_LARGER)
        print(f"\n{TESTS_OF_LARGER} tests; the submissions share two builds")
        print("\n| Submissions | Two cores | Grader's peak memory |")
        print("|--:|--:|--:|")
        for students in (asked.students, LARGER * asked.students):
            run = grade(write_class(folder / "alike.zip", students, alike=True), few, two)
            print(f"| {students:,} | {run.seconds:.1f} s | {run.peak_mib:.1f} MiB |", flush=True)


if __name__ == "__main__":
    main()
