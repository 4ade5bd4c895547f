"""Writes files so that they appear whole or not at all."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

DRAFT_PREFIX = ".judge-draft-"


def draft_in(folder: Path) -> Path:
    return folder / f"{DRAFT_PREFIX}{os.urandom(8).hex()}"


@contextlib.contextmanager
def drafts(folder: Path, targets: Sequence[Path]) -> Iterator[list[Path]]:
    """Gives a hidden path in `folder` for each target, and renames them all when the block ends.

    If anything fails, the drafts are removed, and so is each target that did not exist before.
    """
    paths = [draft_in(folder) for _ in targets]
    created = []
    try:
        yield paths
        for draft, target in zip(paths, targets, strict=True):
            target.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(target):
                created.append(target)
            draft.rename(target)
    except BaseException:
        for path in (*paths, *created):
            path.unlink(missing_ok=True)
        raise
