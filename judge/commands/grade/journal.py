"""Finished work, kept so that it is not done again.

Each outcome is one file, which appears whole by a rename. So a grader may be killed at any
moment, and any number of them may share the journal without a lock.
"""

import contextlib
import os
import pickle
import zlib
from pathlib import Path

from judge.commands.grade.grader import Outcome
from judge.engine import cache
from judge.files import atomic


def pack(outcome: Outcome) -> bytes:
    return zlib.compress(pickle.dumps(outcome))  # its checksum tells a damaged file


def unpack(data: bytes) -> Outcome:
    outcome: Outcome = pickle.loads(zlib.decompress(data))
    return outcome


class Journal:
    def __init__(self, cache_folder: Path, assignment_key: str) -> None:
        journals = cache_folder / "grades"
        self._folder = journals / assignment_key
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        os.utime(self._folder)
        cache.prune(journals)

    def find(self, key: str) -> Outcome | None:
        try:
            return unpack((self._folder / key).read_bytes())
        except Exception:  # missing or damaged, in any of the ways that a pickle can be
            return None

    def keep(self, key: str, outcome: Outcome) -> None:
        """What the judge failed at is not finished."""
        if outcome.judge_error:
            return
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)  # the cache may be emptied
        with atomic.drafts(self._folder, [self._folder / key]) as [draft]:
            draft.write_bytes(pack(outcome))

    def forget(self, key: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            (self._folder / key).unlink()
