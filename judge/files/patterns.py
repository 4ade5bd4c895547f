"""Names a new test's files as those of another test are named."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from judge.files import naming

_LAST_NUMBER = re.compile(r"\d+(?=\D*\Z)")


class Files(NamedTuple):
    """A test's two paths from its folder."""

    input: str
    answer: str

    @property
    def name(self) -> str | None:
        """The test that both would be read as, if there is one."""
        given, answer = naming.read(self.input), naming.read(self.answer)
        if not given or not answer or (given.role, answer.role) != ("input", "answer"):
            return None
        return given.name if given.name == answer.name else None


def named(name: str, like: Files | None) -> Files:
    """The files for a test of this name: in the example's pattern, if that can hold the name."""
    if like and like.name:
        group, _, old = like.name.rpartition("/")
        new_group, slash, new = name.rpartition("/")
        parts = (path.removeprefix(f"{group}/").rpartition(old) for path in like)
        files = Files(*(f"{new_group}{slash}{before}{new}{after}" for before, _, after in parts))
        if files.name == name:
            return files
    return Files(f"{name}.in", f"{name}.out")


def numbered_after(last: Files) -> Iterator[Files]:
    """The files with the numbers that follow the example's, if it has a number."""
    if not (match := _LAST_NUMBER.search(last.input)) or len(match[0]) > 9:
        return
    for number in count(int(match[0]) + 1):
        files = Files(*(_LAST_NUMBER.sub(f"{number:0{len(match[0])}}", path) for path in last))
        if not files.name:
            return
        yield files
