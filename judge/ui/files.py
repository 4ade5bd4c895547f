"""Report files: checked before the work, and written whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TextIO

from judge.model.errors import UsageError

SUFFIXES = {"--csv": (".csv",), "--html": (".html", ".htm"), "--plot": (".png", ".svg")}


def check_writable(outputs: Mapping[str, Path]) -> None:
    """`outputs` are the paths by their flags. Call it first, so that no work is done in vain."""
    taken: dict[str, str] = {}
    for flag, path in outputs.items():
        real = Path(os.path.realpath(path))
        if (other := taken.setdefault(str(real), flag)) != flag:
            raise UsageError(f"{flag} {path} would overwrite {other}; give it a file of its own.")
        if os.path.exists(path) and not path.is_file():
            raise UsageError(f"{flag} needs the name of a file, and {path} is not one.")
        # `--html a.py b.py` is an easy slip, and must not cost a solution.
        if real.exists() and real.stat().st_size and real.suffix.lower() not in SUFFIXES[flag]:
            raise UsageError(
                f"{flag} would overwrite {path}, which is no {SUFFIXES[flag][0]} file."
            )
        if not real.parent.is_dir():
            raise UsageError(f"{flag} {path} can't be written: there is no folder {path.parent}.")
        if real.exists() and not os.access(real, os.W_OK):
            raise UsageError(f"{flag} {path} can't be written: it is read-only.")
        try:
            draft = _draft_of(real)
            draft.touch()
            draft.unlink()
        except OSError as error:
            raise UsageError(f"{flag} {path} can't be written: {error.strerror}.") from None


def _draft_of(path: Path) -> Path:
    return path.with_name(f".judge-{os.urandom(6).hex()}")


@contextlib.contextmanager
def replacing(path: Path, encoding: str) -> Iterator[TextIO]:
    path = Path(os.path.realpath(path))
    draft = _draft_of(path)
    try:
        with draft.open("x", encoding=encoding, newline="") as file:
            with contextlib.suppress(FileNotFoundError):  # marks that were private stay so
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
