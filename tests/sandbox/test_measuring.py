"""Time, memory and files."""

import contextlib
import os
import subprocess
import sys

import pytest
from support import DATA, SUM, needs, skip_unless

from judge.model.execution import Command
from judge.model.problem import MIB
from judge.sandbox.client import Sandbox

PLAIN_C = (DATA / "verdicts/programs/AC_plain.c").read_text()


def counting_runs(log, body):
    """A Python program that knows, in `run`, how often it has been started."""
    return (
        f"import os, time\nlog = open({str(log)!r}, 'a')\nlog.write('x')\nlog.flush()\n"
        f"run = log.tell()\ndef spin(seconds):\n    while time.process_time() < seconds: pass\n"
        f"{body}\nprint(42)\n"
    )


@needs("gcc")
def test_a_trivial_program_shows_its_own_small_memory(submit):
    assert 0 < submit("a.c", PLAIN_C)["memory_kib"] < 4096


@needs("time")
def test_large_memory_agrees_with_gnu_time(submit, tmp_path):
    ours = submit("a.py", "block = b'x' * (90 << 20)\nprint(42)\n", "--time-limit", 10)
    timed = subprocess.run(["time", "-f%M", sys.executable, tmp_path / "a.py"], capture_output=True)
    assert ours["memory_kib"] == pytest.approx(int(timed.stderr), rel=0.1)


def test_an_endless_loop_is_stopped_soon_and_not_judged_again(submit, tmp_path):
    result = submit("a.py", counting_runs(tmp_path / "log", "spin(30)"), "--time-limit", 1)
    assert result["verdict"] == "TLE"
    assert result["rerun"] is False
    assert result["cpu_ms"] < 1900  # before the kernel's backstop at 3 s
    assert (tmp_path / "log").read_text() == "xx"  # the second run is the sampler's


def test_a_run_just_over_the_limit_gets_a_second_chance(judge, tmp_path):
    source = counting_runs(tmp_path / "log", "spin(0.51 if run == 1 else 0)")
    judge.write({"a.py": source, "1.in": "", "1.out": "42"})
    outcome = judge("submit", "a.py", "--time-limit", 0.5)
    assert outcome.code == 0
    assert "AC*" in outcome.out
    assert "run again alone" in outcome.out


@skip_unless(os.path.exists("/proc/self/schedstat"), "this kernel keeps no scheduler statistics")
@needs("gcc")
def test_starvation_is_not_a_time_out(submit, busy_core):
    # It needs half of the time limit, which on this core takes twice the limit on real time.
    source = """
#define _GNU_SOURCE
#include <sched.h>
#include <stdio.h>
#include <time.h>
int main(void) {
    cpu_set_t cores = {0};
    CPU_SET(CORE, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
    while (clock() < 0.06 * CLOCKS_PER_SEC) {}
    puts("42");
}
"""
    result = submit("a.c", source, "-D", f"CORE={busy_core}", "--time-limit", 0.12)
    assert result["verdict"] == "AC"
    assert result["rerun"] is True


def test_a_memory_eater_is_stopped_early(submit):
    # It takes at most 100 MiB a second, so the bound holds however fast the machine is.
    source = "import time\nblocks = [(b'x' * 2**20, time.sleep(0.01)) for _ in range(400)]"
    result = submit("a.py", source, "--memory-limit", 32, "--time-limit", 10)
    assert result["verdict"] == "MLE"
    assert result["memory_kib"] < 96 << 10


@needs("gcc")
def test_memory_is_watched_after_the_main_thread_has_left(submit):
    source = """
#include <pthread.h>
#include <unistd.h>
volatile char block[100 << 20];
void *eat(void *unused) {
    for (unsigned i = 0; i < sizeof block; i += 4096) block[i] = 1;
    sleep(20);
    return unused;
}
int main(void) { pthread_t thread; pthread_create(&thread, 0, eat, 0); pthread_exit(0); }
"""
    result = submit("a.c", source, "--memory-limit", 32, "--time-limit", 10)
    assert result["verdict"] == "MLE"
    assert result["wall_ms"] < 20_000


def test_a_flood_of_files_is_stopped(submit):
    # Reserving the space fills the disk as writing does, and is much quicker.
    source = """
import os, time
for n in range(30):
    with open(str(n), "wb") as file:
        os.posix_fallocate(file.fileno(), 0, 10**7)
time.sleep(20)
"""
    result = submit("a.py", source, "--time-limit", 8)
    assert result["verdict"] == "OLE"
    assert result["detail"] == "wrote too much to files"


def test_a_large_input_that_is_never_read(judge):
    judge.write({"a.py": "print(42)", "1.in": b"1 2 3 4 5\n" * 5_000_000, "1.out": "42"})
    assert judge("submit", "a.py").code == 0


def test_the_users_python_settings_do_not_reach_the_solution(submit):
    source = "assert False\n" + SUM
    assert submit("a.py", source, env={"PYTHONOPTIMIZE": 1})["verdict"] == "RE"


DEEP_STACK_THEN_HEAP = """#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(int count, char **words) {
    if (count == 1) {
        signal(SIGSEGV, SIG_IGN);
        memset(alloca(20 << 20), 1, 20 << 20);
        raise(SIGSEGV);
        execl(words[0], words[0], "again", NULL);
    }
    memset(malloc(99 << 20), 1, 99 << 20);
    sleep(20);
}
"""


@needs("gcc")
def test_the_stack_at_a_crash_is_kept_when_a_later_look_finds_none(tmp_path):
    # A look at a dying process finds no stack. Here `exec` takes the stack away, with no race.
    (tmp_path / "a.c").write_text(DEEP_STACK_THEN_HEAP)
    subprocess.run(["gcc", "-fno-builtin", "a.c"], cwd=tmp_path, check=True)
    limits = (20, 30, 64 * MIB, 64 * MIB, MIB)
    command = Command((f"{tmp_path}/a.out",), os.devnull, f"{tmp_path}/out", *limits, traced=True)
    with contextlib.closing(Sandbox()) as sandbox:
        sandbox.start(command)
        execution = sandbox.wait()
    assert execution.stop == "memory"
    assert execution.stack_bytes >= 20 * MIB
