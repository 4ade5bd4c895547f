"""Shows a command's events while it runs, and leaves nothing behind."""

import os
import sys
import time
from functools import cached_property
from typing import TYPE_CHECKING

from judge.model.results import CaseResult, Event, Judging, Progress

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.live import Live

_REFRESHES_PER_SECOND = 8


class Display:
    """Shows progress. rich is loaded at the first event, when programs are already running."""

    def __init__(self, silent: bool = False) -> None:
        self._silent = silent
        self._live: Live | None = None
        self._progress: Progress | None = None
        self._progress_began = 0.0
        self._judging: Judging | None = None
        self._cases: dict[str, CaseResult] = {}

    @cached_property
    def console(self) -> "Console":
        from judge.ui.terminal import make_console

        return make_console()

    def clear(self) -> None:
        """Removes the display, before printing or prompting. The next event brings it back."""
        if self._live:
            self._live.stop()
        self._live = self._progress = None

    def __call__(self, event: Event) -> None:
        if isinstance(event, CaseResult):
            self._cases[event.name] = event
        elif isinstance(event, Judging):
            self._judging, self._cases, self._progress = event, {}, None
        else:
            if not self._progress or self._progress.activity != event.activity:
                self._progress_began = time.monotonic()
            self._progress = event
        if not self._live and (stream := self._stream):
            self._start(stream)
        elif not self._silent:
            _ = self.console

    @cached_property
    def _stream(self) -> str | None:
        """Where to show progress. A pipe may end in a pager, which would be drawn over."""
        if sys.stdout.isatty():
            return None if self._silent else "stdout"
        into_a_file = os.path.isfile("/dev/stdout")
        return "stderr" if into_a_file and sys.stderr.isatty() else None

    def _start(self, stream: str) -> None:
        from rich.live import Live

        from judge.ui.terminal import make_console

        self._live = Live(
            console=self.console if stream == "stdout" else make_console(stderr=True),
            get_renderable=self._render,
            refresh_per_second=_REFRESHES_PER_SECOND,
            transient=True,
            redirect_stdout=False,
        )
        self._live.start()

    def _render(self) -> "RenderableType":
        if progress := self._progress:
            return _progress_line(progress, time.monotonic() - self._progress_began)
        if self._judging:
            from judge.ui.submission import live_table

            return live_table(self._judging, self._cases, self.console)
        return ""


def _progress_line(progress: Progress, elapsed: float) -> "RenderableType":
    from rich.text import Text

    from judge.ui.terminal import bar, line

    text = Text.assemble(line(progress.activity, "bold"), " ", no_wrap=True, overflow="ellipsis")
    if progress.total:
        fraction = progress.done / progress.total
        text.append_text(bar(fraction, 20, "cyan"))
        counts = isinstance(progress.done, int) and isinstance(progress.total, int)
        text.append(f" {progress.done}/{progress.total}" if counts else f" {min(fraction, 1):.0%}")
        if elapsed > 1 and 0 < fraction < 1:
            minutes, seconds = divmod(round(elapsed * (1 - fraction) / fraction), 60)
            text.append(f", {minutes}:{seconds:02} left", "dim")
    else:
        text.append("…")
    return text.append_text(line(f"  {progress.note}", "dim"))
