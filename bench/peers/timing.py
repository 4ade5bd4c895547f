"""Runs commands in turn, and measures each as a whole."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Contender:
    argv: list[str]
    folder: Path
    proof: str = ""  # output that shows success, where the exit code can't be relied on
    before: Callable[[], object] = lambda: None
    seconds: list[float] = field(default_factory=list)
    peak_mib: float = 0
    output: str = ""

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)

    def run(self, env: Mapping[str, str]) -> float:
        self.before()
        log = self.folder / "bench.log"
        with log.open("wb") as file:
            started = time.perf_counter()
            process = subprocess.Popen(
                self.argv,
                cwd=self.folder,
                env=env,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        with log.open(errors="replace") as printed:
            printed.seek(max(0, log.stat().st_size - 4000))
            self.output = printed.read()
        if self.proof not in self.output if self.proof else process.returncode:
            sys.exit(f"{' '.join(self.argv)} ended with {process.returncode}:\n{self.output}")
        self.peak_mib = usage.ru_maxrss / 1024  # of the largest process
        return seconds


def race(
    contenders: Mapping[str, Contender], rounds: int, untimed: int, env: Mapping[str, str]
) -> None:
    for number in range(untimed + rounds):
        for contender in contenders.values():
            seconds = contender.run(env)
            if number >= untimed:
                contender.seconds.append(seconds)
