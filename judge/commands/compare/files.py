"""The files that --html and --plot ask for."""

from importlib.util import find_spec
from pathlib import Path

from judge.commands.compare.results import CompareResult
from judge.model.errors import UsageError
from judge.ui.files import SUFFIXES, check_writable, replacing


def require_writable(html: Path | None, plot: Path | None) -> None:
    """Call it before measuring, so that no measurement is made in vain."""
    check_writable({flag: path for flag, path in (("--html", html), ("--plot", plot)) if path})
    if plot and plot.suffix.lower() not in SUFFIXES["--plot"]:
        raise UsageError(f"--plot writes .png or .svg, and {plot} is neither.")
    if plot and not find_spec("matplotlib"):
        raise UsageError(
            "--plot needs matplotlib: run `pip install matplotlib`, or `pip install '.[plot]'`"
            " in a clone of judge."
        )


def write(result: CompareResult, html: Path | None, plot: Path | None) -> list[Path]:
    """Returns the files that it wrote. With no timings there is nothing to plot."""
    written = []
    if html:
        from judge.commands.compare.page import as_html

        with replacing(html, "utf-8") as file:
            file.write(as_html(result))
        written.append(html)
    if plot and result.tests:
        from judge.commands.compare.image import as_image

        plot.write_bytes(as_image(result, plot.suffix[1:].lower()))
        written.append(plot)
    return written
