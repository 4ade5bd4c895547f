"""Input that is piped or typed rather than named."""

import os
import sys
from pathlib import Path

from judge.files.checks import check_size
from judge.judging.session import Session


def at_a_terminal() -> bool:
    return os.isatty(0)


def saved(session: Session, word: str | None, what: str) -> Path:
    """The named file, or a copy of stdin (no name, or `-`) or of a pipe such as <(...)."""
    named = word not in (None, "-")
    if word and named and (os.path.isfile(word) or os.path.isdir(word) or not os.path.exists(word)):
        return Path(word)
    if not named and at_a_terminal():
        print(f"Type or paste the {what}, then press Ctrl-D on a line of its own.", file=sys.stderr)
    path = session.temporary() / what
    source = word if word and named else 0
    with open(source, "rb", buffering=0, closefd=named) as stream, path.open("wb") as file:
        while block := stream.read(1 << 16):
            file.write(block)
            check_size(Path(f"the {what}"), file.tell())
    return path
