"""One run from start to finish: watching its limits, and adding up what it used."""

from __future__ import annotations

import os
import select
import signal
import sys
import time

from judge.sandbox.supervisor import folders
from judge.sandbox.supervisor.launch import stack_ceiling
from judge.sandbox.supervisor.processes import is_zombie, kill
from judge.sandbox.supervisor.run_files import RunFiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.model.execution import Command, Stop
    from judge.sandbox.supervisor.launch import Launcher
    from judge.sandbox.supervisor.processes import ProcessTree

_SAMPLES_PER_FOLDER_CHECK = 10
# A run is given up once it has waited for a core for this many times its wall limit.
_MAX_CPU_WAIT_FACTOR = 10
_STACK_TRACE_WAIT_SECONDS = 0.2
_STACK_TRACE_POLL_SECONDS = 0.002
_WAKEUP_READ_BYTES = 4096
_BYTES_PER_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Run:
    """One run of one command. The process that the command starts is its main process."""

    def __init__(
        self,
        command: Command,
        tree: ProcessTree,
        default_folder: str,
        stderr_path: str,
        isolated: bool,
    ) -> None:
        self._command = command
        self._tree = tree
        self._files = RunFiles(command, default_folder, stderr_path, isolated)

        self._main_pid = 0
        self._wait_status: int | None = None  # It is None until the main process is reaped.
        self._failed_to_start = False

        self._reaped_cpu_seconds = 0.0
        self._reaped_peak_memory_bytes = 0
        self._runnable_seconds = 0.0  # This time was spent on a core, or waiting for one.
        self._cpu_wait_seconds = 0.0
        self._stack_bytes = 0
        self._sample_count = 0

    def perform(self, launcher: Launcher, wakeup_fd: int, requests_fd: int) -> dict[str, object]:
        """Run the command, and return the fields of an Execution.

        `wakeup_fd` becomes readable when a child ends or stops. `requests_fd` becomes readable
        when the judge cancels the run or has gone.
        """
        try:
            self._files.create()
            self._main_pid = launcher.start(self._command, self._files.paths, self._files.copy_in)
            stop, wall_seconds = self._supervise(wakeup_fd, requests_fd)
            self._files.make_output_readable()
            files_fit_limit = self._files.copy_out()
            if not stop and not files_fit_limit:
                stop = "output"
            return self._execution_fields(stop, wall_seconds)
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            return {"fault": f"{error.strerror}{where}"}
        finally:
            self._files.close()

    def _supervise(self, wakeup_fd: int, requests_fd: int) -> tuple[Stop, float]:
        """Watch the started program, and leave none of its processes alive.

        Return why it was stopped, if it was, and its wall time in seconds.
        """
        start_time = time.monotonic()
        self._tree.begin_run(self._main_pid)
        try:
            stop = self._watch(start_time, wakeup_fd, requests_fd)
            wall_seconds = time.monotonic() - start_time
            if stop == "memory":
                self._abort_for_stack_trace()
        finally:
            self._kill_and_reap_all()
        return stop, wall_seconds

    def _watch(self, start_time: float, wakeup_fd: int, requests_fd: int) -> Stop:
        """Wait until the main process ends, and return "", or return a reason to stop it."""
        tree = self._tree
        last_sample_time = start_time
        next_sample_time = start_time + tree.sample_interval_seconds
        while True:
            timeout = max(0, next_sample_time - time.monotonic())
            readable, _, _ = select.select([wakeup_fd, requests_fd], [], [], timeout)
            if wakeup_fd in readable:
                self._handle_wakeup(wakeup_fd)
                if self._wait_status is not None:
                    return ""
            if requests_fd in readable:
                return "cancelled"
            now = time.monotonic()
            if now < next_sample_time:
                continue
            self._take_sample(seconds_since_last=now - last_sample_time)
            last_sample_time = now
            if stop := self._exceeded_limit(wall_seconds=now - start_time):
                return stop
            for orphan in tree.take_ended_orphans():
                self._reap(orphan, os.WNOHANG)
            next_sample_time = time.monotonic() + tree.sample_interval_seconds

    def _handle_wakeup(self, wakeup_fd: int) -> None:
        """Respond to the news that some child has ended or stopped."""
        os.read(wakeup_fd, _WAKEUP_READ_BYTES)
        self._poll_main_process()
        if not hasattr(os, "waitid"):
            # The poll ran `ps`, whose exit would wake us again, for ever. If we also discard the
            # program's own wake-up here, the `ps` of the next sample makes up for it.
            readable, _, _ = select.select([wakeup_fd], [], [], 0)
            if readable:
                os.read(wakeup_fd, _WAKEUP_READ_BYTES)

    def _take_sample(self, seconds_since_last: float) -> None:
        self._tree.sample()
        self._sample_count += 1
        if self._tree.is_runnable:
            self._runnable_seconds += seconds_since_last
        self._cpu_wait_seconds = max(0, self._runnable_seconds - self._sampled_cpu_seconds())

    def _sampled_cpu_seconds(self) -> float:
        """Return the CPU time of all the run's processes, as of the last sample."""
        return self._reaped_cpu_seconds + self._tree.cpu_seconds + self._tree.unreported_cpu_seconds

    def _peak_memory_bytes(self) -> int:
        return max(self._reaped_peak_memory_bytes, self._tree.peak_memory_bytes)

    def _exceeded_limit(self, wall_seconds: float) -> Stop:
        """Return the first limit that the run had exceeded at the last sample, or ""."""
        command = self._command
        if self._peak_memory_bytes() > command.memory_bytes:
            return "memory"
        check_folder = self._sample_count % _SAMPLES_PER_FOLDER_CHECK == 0
        if stop := self._files.exceeded_limit(check_folder):
            return stop
        if self._tree.process_count > command.processes:
            return "processes"
        if self._sampled_cpu_seconds() > command.cpu_seconds:
            return "cpu"
        excused_seconds = self._cpu_wait_seconds if command.excuse_cpu_wait else 0
        if excused_seconds > command.wall_seconds * _MAX_CPU_WAIT_FACTOR:
            reason = f"the machine is too busy; it waited {excused_seconds:.0f} s for a core"
            raise OSError(0, reason)
        if wall_seconds - excused_seconds > command.wall_seconds:
            return "wall"
        return ""

    def _poll_main_process(self) -> None:
        """Reap the main process if it has ended, or resume it if tracing has stopped it."""
        pid = self._main_pid
        if hasattr(os, "waitid"):
            # WNOWAIT only looks at the process, and leaves it to be reaped below.
            change = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT)
            if change is None:
                return
            has_ended = change.si_code in (os.CLD_EXITED, os.CLD_KILLED, os.CLD_DUMPED)
            exited_with_error = change.si_code == os.CLD_EXITED and change.si_status != 0
            if exited_with_error and not self._command.warm:
                self._failed_to_start = self._tree.has_failed_to_exec(pid)
        else:
            has_ended = is_zombie(pid)
            if not has_ended:
                return
        if has_ended:
            # The group is killed first, as the id of a reaped process may pass to another group.
            kill(-pid)
        self._reap(pid, os.WNOHANG)

    def _reap(self, pid: int, wait_options: int = 0) -> None:
        """Wait for a child, and add what it used to the totals. A stopped child is resumed."""
        changed_pid, status, usage = os.wait4(pid, wait_options)
        if not changed_pid:
            return
        if os.WIFSTOPPED(status):  # Only a traced process reports its stops.
            self._resume_traced_process(pid, status)
            return
        self._reaped_cpu_seconds += usage.ru_utime + usage.ru_stime
        memory_bytes = usage.ru_maxrss * _BYTES_PER_MAXRSS_UNIT
        self._reaped_peak_memory_bytes = max(self._reaped_peak_memory_bytes, memory_bytes)
        if pid == self._main_pid:
            self._wait_status = status

    def _resume_traced_process(self, pid: int, status: int) -> None:
        """Pass on the signal at which a traced process stopped. At a crash, measure the stack."""
        from judge.sandbox.supervisor import libc

        stop_signal = os.WSTOPSIG(status)
        if stop_signal == signal.SIGSEGV:
            self._measure_stack()
        # A stop for one of ptrace's own events has no signal to pass on.
        is_ptrace_event = status >> 16 != 0
        libc.resume_traced(pid, 0 if is_ptrace_event else stop_signal)

    def _measure_stack(self) -> None:
        """Keep the largest measurement, as a process that is dying shows no stack."""
        self._stack_bytes = max(self._stack_bytes, self._tree.measure_stack_bytes())

    def _abort_for_stack_trace(self) -> None:
        """Measure the stack, send SIGABRT, and give the program a moment to end.

        Python and Go then print a stack trace, which shows an endless recursion.
        """
        self._measure_stack()
        kill(self._main_pid, signal.SIGABRT)
        deadline = time.monotonic() + _STACK_TRACE_WAIT_SECONDS
        while self._wait_status is None and time.monotonic() < deadline:
            time.sleep(_STACK_TRACE_POLL_SECONDS)
            self._poll_main_process()

    def _kill_and_reap_all(self) -> None:
        if self._wait_status is None:
            kill(-self._main_pid)
            kill(self._main_pid)  # It may have left its process group.
        while self._wait_status is None:
            self._reap(self._main_pid)
        self._tree.kill_all(self._reap)

    def _execution_fields(self, stop: Stop, wall_seconds: float) -> dict[str, object]:
        """Return the fields of the Execution for a run whose processes have all ended."""
        assert self._wait_status is not None
        command = self._command
        stderr = self._files.read_stderr()
        if self._failed_to_start:
            # The shell's message ends with the reason, as in "sh: exec: ./a: Permission denied".
            reason = stderr.decode(errors="replace").strip().rpartition(": ")[2]
            return {"fault": f"{command.argv[0]} can't be started: {reason}"}
        exit_code = os.waitstatus_to_exitcode(self._wait_status)
        if not stop:  # The program may have written too much since the last sample.
            stop = self._files.exceeded_limit(check_folder=exit_code != 0)
        if not stop and exit_code == -signal.SIGXFSZ:
            stop = "files"
        return {
            "exit_code": exit_code,
            "cpu_seconds": self._reaped_cpu_seconds + self._tree.unreported_cpu_seconds,
            "wall_seconds": wall_seconds,
            "cpu_wait_seconds": self._cpu_wait_seconds,
            "memory_bytes": self._peak_memory_bytes(),
            "stack_bytes": self._stack_bytes,
            "stack_ceiling": stack_ceiling(command.stack_bytes) if exit_code else 0,
            "stderr": stderr,
            "stop": stop,
            "disk_full": folders.is_disk_full(command.folder or self._files.paths.stderr),
        }
