"""What `judge run` shows."""

import codecs
import sys
from pathlib import Path

from rich.console import Console
from rich.text import Text

from judge.commands.submit.run import RunResult
from judge.model.verdict import Verdict
from judge.ui.failure import print_aftermath
from judge.ui.plain import duration, escape_controls, memory
from judge.ui.submission import print_compile_error
from judge.ui.terminal import badge, line

_MAX_ON_A_TERMINAL = 1 << 16


def print_output(path: Path) -> None:
    """All of it into a file or pipe; on a terminal, a bounded part. Always as text."""
    size = path.stat().st_size
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(_MAX_ON_A_TERMINAL), b"")
        last = held = ""
        for text in codecs.iterdecode(blocks, "utf-8", "backslashreplace"):
            text = (held + text).replace("\r\n", "\n")
            last, held = text.removesuffix("\r"), "\r" * text.endswith("\r")
            sys.stdout.write(escape_controls(last))
            if sys.stdout.isatty() and size > _MAX_ON_A_TERMINAL:
                last = f"\n… {size:,} bytes in all; redirect the output to see them\n"
                sys.stdout.write(last)
                break
    if sys.stdout.isatty() and last and not last.endswith("\n"):
        sys.stdout.write("\n")
    sys.stdout.flush()


def print_run(console: Console, trial: RunResult) -> None:
    result = trial.result
    if result.verdict is Verdict.CE:
        print_compile_error(console, result.detail)
        return
    if result.evidence:
        print_aftermath(console, result.evidence)
    times = f"{duration(result.cpu_ms)} CPU, {duration(result.wall_ms)} wall"
    used = f"{times}, {memory(result.memory_kib)}"
    if result.verdict is Verdict.AC:
        console.print(Text.assemble(("Finished", "bold green"), f"  {used}"))
    else:
        console.print(Text.assemble(badge(result.verdict), line(f"  {result.detail}; {used}")))
