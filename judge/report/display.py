"""Shows a workflow's events while it runs, and leaves nothing behind."""

import sys
import time
from typing import TYPE_CHECKING, Self

from judge.model.events import Event, Judging, Progress
from judge.model.results import CaseResult

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.live import Live

_REFRESHES_PER_SECOND = 8


class Display:
    """A listener. rich is loaded at the first event, when programs are already running."""

    def __init__(self, silent: bool = False) -> None:
        self._silent = silent
        self._console: Console | None = None
        self._live: Live | None = None
        self._progress: Progress | None = None
        self._progress_began = 0.0
        self.judging: Judging | None = None
        self._cases: dict[str, CaseResult] = {}

    @property
    def console(self) -> "Console":
        if self._console is None:
            from judge.report.terminal import make_console

            self._console = make_console()
        return self._console

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.clear()

    def clear(self) -> None:
        """Call it before printing or prompting. The next event brings the display back."""
        if self._live:
            self._live.stop()
        self._live = self._progress = None

    def __call__(self, event: Event) -> None:
        if isinstance(event, CaseResult):
            self._cases[event.name] = event
        elif isinstance(event, Judging):
            self.judging, self._cases, self._progress = event, {}, None
        else:
            if not self._progress or self._progress.activity != event.activity:
                self._progress_began = time.monotonic()
            self._progress = event
        if not self._silent and not self._live and self.console and sys.stdout.isatty():
            from rich.live import Live

            self._live = Live(
                console=self.console,
                get_renderable=self._render,
                refresh_per_second=_REFRESHES_PER_SECOND,
                transient=True,
            )
            self._live.start()

    def _render(self) -> "RenderableType":
        if progress := self._progress:
            return _progress_line(progress, time.monotonic() - self._progress_began)
        if self.judging:
            from judge.report.submission import live_table

            return live_table(self.judging, self._cases, self.console)
        return ""


def _progress_line(progress: Progress, elapsed: float) -> "RenderableType":
    from rich.text import Text

    from judge.report.terminal import bar, line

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
