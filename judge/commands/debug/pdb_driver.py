"""The driver that runs a Python solution under pdb. It must run on the user's own Python.

After the solution's path come two arguments: the file for its stdin, and "start" or "crash".
"""

import os
import pdb
import sys
import threading
import traceback
from collections.abc import Callable
from itertools import groupby
from types import FrameType, ModuleType, TracebackType
from typing import TextIO

STDIN_DESCRIPTOR = 0
# The driver's and pdb's own calls are on the stack too, and must not use up the recursion limit.
OWN_FRAMES = 50
# Of a deep recursion, `where` shows this many calls at each end and beside the current one.
CALLS_SHOWN = 4
MAX_CALLS_SHOWN_IN_FULL = 30


class Debugger(pdb.Pdb):
    """A pdb that reads the keyboard, and shows only the solution's own files."""

    def __init__(self, keyboard: TextIO, solution: str) -> None:
        super().__init__(stdin=keyboard, stdout=sys.stdout)
        self._folder = os.path.dirname(solution)
        self.use_rawinput = keyboard.isatty()  # The arrow keys then edit and repeat commands.

    def cmdloop(self, intro: object = None) -> None:
        """Lend stdin to the keyboard while commands are typed, as only stdin can be edited."""
        try:
            os.fstat(STDIN_DESCRIPTOR)
        except OSError:  # `open(0).read()` closes it. The next file that is opened takes its place.
            os.open(os.devnull, os.O_RDONLY)
        solution_stdin = sys.stdin
        solution_descriptor = os.dup(STDIN_DESCRIPTOR)
        os.dup2(self.stdin.fileno(), STDIN_DESCRIPTOR)
        sys.stdin = sys.__stdin__
        try:
            super().cmdloop(intro)
        finally:
            sys.stdin = solution_stdin
            os.dup2(solution_descriptor, STDIN_DESCRIPTOR)
            os.close(solution_descriptor)

    def is_in_solution(self, frame: FrameType) -> bool:
        return os.path.dirname(frame.f_code.co_filename) == self._folder

    def stop_here(self, frame: FrameType) -> bool:
        return self.is_in_solution(frame) and super().stop_here(frame)

    def user_call(self, frame: FrameType, argument_list: None) -> None:
        if frame.f_code.co_name != "<module>":  # The start of a file is no call to the user.
            super().user_call(frame, argument_list)

    def get_stack(
        self, frame: "FrameType | None", calls: "TracebackType | None"
    ) -> "tuple[list[tuple[FrameType, int]], int]":
        whole_stack, _ = super().get_stack(frame, calls)
        stack = [entry for entry in whole_stack if self.is_in_solution(entry[0])] or whole_stack
        return stack, len(stack) - 1

    def do_where(self, arg: str) -> "bool | None":
        """Show the calls that led here. Of a deep recursion, most are only counted."""
        if arg or len(self.stack) <= MAX_CALLS_SHOWN_IN_FULL:
            return super().do_where(arg)

        def is_shown(index: int) -> bool:
            landmarks = (0, self.curindex, len(self.stack) - 1)
            return any(abs(index - landmark) < CALLS_SHOWN for landmark in landmarks)

        for are_shown, indexes in groupby(range(len(self.stack)), is_shown):
            calls = [self.stack[index] for index in indexes]
            if are_shown:
                for call in calls:
                    self.print_stack_entry(call)
            else:
                self.message(f"  [{len(calls):,} more calls]")
        return None

    do_w = do_bt = do_where

    def do_quit(self, arg: str) -> "bool | None":
        # The usual way raises an error inside the solution, which may catch it and go on.
        sys.stdout.flush()
        os._exit(0)

    do_q = do_exit = do_EOF = do_quit

    def look_at(self, error: BaseException) -> None:
        """Show an error, and let the user look at the calls that it has ended."""
        print("".join(traceback.format_exception_only(type(error), error)), end="")
        self.reset()
        self.interaction(None, error.__traceback__)


def main(run: "Callable[..., ModuleType]") -> None:
    """Give the solution its input, keep the keyboard for pdb, and run the solution."""
    solution, input_path, stop = sys.argv
    del sys.argv[1:]
    keyboard = os.fdopen(os.dup(STDIN_DESCRIPTOR))
    os.dup2(os.open(input_path, os.O_RDONLY), STDIN_DESCRIPTOR)
    sys.stdin = open(STDIN_DESCRIPTOR, encoding="utf-8", errors="surrogateescape")  # noqa: SIM115
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    debugger = Debugger(keyboard, solution)
    threading.excepthook = lambda failure: debugger.look_at(failure.exc_value or Exception())
    try:
        if stop == "crash":
            run(solution)
        else:
            debugger.runcall(run, solution)
    except Exception as error:
        debugger.look_at(error)
