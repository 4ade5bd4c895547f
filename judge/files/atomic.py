"""Writes a file so that it appears whole or not at all, even if the judge is killed."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

DRAFT_PREFIX = ".judge-draft-"


def draft_in(folder: Path) -> Path:
    return folder / f"{DRAFT_PREFIX}{os.urandom(8).hex()}"


@contextlib.contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Gives an empty hidden file, which takes the target's place if the block succeeds."""
    draft = draft_in(target.parent)
    try:
        draft.touch(exist_ok=False)
        with contextlib.suppress(FileNotFoundError):  # marks that were private stay so
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        yield draft
        draft.rename(target)
    finally:
        draft.unlink(missing_ok=True)
