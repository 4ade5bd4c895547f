"""The files that --html and --plot ask for."""

import os
from importlib.util import find_spec
from pathlib import Path

from judge.model.errors import UsageError
from judge.workflows.compare.results import CompareResult

_IMAGE_KINDS = (".png", ".svg")


def require_writable(html: Path | None, plot: Path | None) -> None:
    """Call it before measuring, so that no measurement is made in vain."""
    for path in filter(None, (html, plot)):
        if os.path.isdir(path):
            raise UsageError(f"{path} is a folder; name a file to write.")
        if not os.path.isdir(path.parent):
            raise UsageError(f"{path} can't be written: there is no folder {path.parent}.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise UsageError(f"{path} can't be written: permission denied.")
    # `--html a.py b.py` is an easy slip, and must not cost a solution.
    if html and html.is_file() and html.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--html would overwrite {html}, which is not an .html file.")
    if plot and plot.suffix.lower() not in _IMAGE_KINDS:
        raise UsageError(f"--plot writes .png or .svg, and {plot} is neither.")
    if html and plot and os.path.realpath(html) == os.path.realpath(plot):
        raise UsageError("--html and --plot name the same file.")
    if plot and not find_spec("matplotlib"):
        raise UsageError(
            "--plot needs matplotlib: run `pip install matplotlib`, or `pip install '.[plot]'`"
            " in a clone of judge."
        )


def write(result: CompareResult, html: Path | None, plot: Path | None) -> list[Path]:
    """Returns the files that it wrote. With no timings there is nothing to plot."""
    written = []
    if html:
        from judge.report.comparison.page import as_html

        html.write_text(as_html(result), encoding="utf-8")
        written.append(html)
    if plot and result.tests:
        from judge.report.comparison.image import as_image

        plot.write_bytes(as_image(result, plot.suffix[1:].lower()))
        written.append(plot)
    return written
