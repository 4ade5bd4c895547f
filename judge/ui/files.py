"""Report files: checked before the work, and written whole or not at all."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple, TextIO

from judge.files import atomic
from judge.model.errors import UsageError
from judge.ui.charts import Bars, Growth

SUFFIXES = {
    "--svg": (".svg",),
    "--csv": (".csv",),
    "--html": (".html", ".htm"),
    "--plot": (".png", ".svg"),
}


def check_writable(**outputs: Path | None) -> None:
    """Checks the paths of reports, given by their flags. Call it first, so no work is wasted."""
    taken: dict[str, str] = {}
    for flag, path in ((f"--{name}", path) for name, path in outputs.items() if path):
        real = Path(os.path.realpath(path))
        if (other := taken.setdefault(str(real), flag)) != flag:
            raise UsageError(f"{flag} {path} would overwrite {other}; give it a file of its own.")
        if os.path.exists(path) and not path.is_file():
            raise UsageError(f"{flag} needs the name of a file, and {path} is not one.")
        # `--html a.py b.py` is an easy slip, and must not cost a solution.
        if real.exists() and real.stat().st_size and real.suffix.lower() not in SUFFIXES[flag]:
            endings = " or ".join(SUFFIXES[flag])
            raise UsageError(f"{flag} would overwrite {path}. The file must end in {endings}.")
        if not real.parent.is_dir():
            raise UsageError(f"{flag} {path} can't be written: there is no folder {path.parent}.")
        if real.exists() and not os.access(real, os.W_OK):
            raise UsageError(f"{flag} {path} can't be written: it is read-only.")
        try:
            draft = atomic.draft_in(real.parent)
            draft.touch()
            draft.unlink()
        except OSError as error:
            raise UsageError(f"{flag} {path} can't be written: {error.strerror}.") from None
    if (plot := outputs.get("plot")) and plot.suffix.lower() not in SUFFIXES["--plot"]:
        raise UsageError(f"--plot can't write {plot}. The file must end in .png or .svg.")
    if plot and not find_spec("matplotlib"):
        raise UsageError("--plot needs matplotlib: run `pip install matplotlib`.")


class Written(NamedTuple):
    paths: list[Path]
    notes: list[str]


def write_plot(
    page: Path | None, plot: Path | None, title: str, panels: Sequence[Growth | Bars]
) -> Written:
    """Writes the image if one is wanted, and sums up what was written, with the `page`."""
    paths = [page] if page else []
    if not plot:
        return Written(paths, [])
    if not panels:
        return Written(paths, [f"{plot} was not written, as there is nothing to draw."])
    from judge.ui.image import write_image

    return Written([*paths, plot], write_image(plot, title, panels))


@contextlib.contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Opens a report for writing. It takes the place of an old one only when it is complete."""
    path = Path(os.path.realpath(path))
    try:
        with (
            atomic.draft_of(path) as draft,
            draft.open("w", encoding=encoding, newline="") as file,
        ):
            yield file
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
