"""Keeps finished results, so that an interrupted grading can go on.

Each is one file that appears whole, by a rename. So a grading may be killed at any moment, and
several may share the journal without a lock.
"""

import contextlib
import os
import pickle
import zlib
from pathlib import Path

from judge.engine import cache
from judge.files import atomic
from judge.model.results import Submission


def pack(submission: Submission) -> bytes:
    return zlib.compress(pickle.dumps(submission))  # its checksum tells a damaged file


def unpack(data: bytes) -> Submission:
    submission: Submission = pickle.loads(zlib.decompress(data))
    return submission


class Journal:
    def __init__(self, cache_folder: Path, assignment_key: str) -> None:
        journals = cache_folder / "grades"
        self._folder = journals / assignment_key
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        os.utime(self._folder)
        cache.prune(journals)

    def find(self, key: str) -> Submission | None:
        try:
            return unpack((self._folder / key).read_bytes())
        except Exception:  # missing or damaged, in any of the ways that a pickle can be
            return None

    def keep(self, key: str, submission: Submission) -> None:
        """Stores a result, unless the judge was at fault and it has to be judged again."""
        if submission.judge_error:
            return
        self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)  # the cache may be emptied
        with atomic.draft_of(self._folder / key) as draft:
            draft.write_bytes(pack(submission))

    def forget(self, key: str) -> None:
        with contextlib.suppress(FileNotFoundError):
            (self._folder / key).unlink()
