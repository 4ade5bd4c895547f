"""Input that is piped or typed rather than named."""

import os
import sys
from pathlib import Path

from judge.commands.runner import Invocation
from judge.files.checks import check_size


def saved(call: Invocation, word: str | None, what: str) -> Path:
    """Returns the named file, or a copy of stdin (no name, or `-`) or of a pipe such as <(...)."""
    named = word not in (None, "-")
    if word and named and (os.path.isfile(word) or os.path.isdir(word) or not os.path.exists(word)):
        return Path(word)
    call.display.clear()
    if not named and os.isatty(0):
        print(f"Type or paste the {what}, then press Ctrl-D on a line of its own.", file=sys.stderr)
    path = call.session.new_folder() / what
    source = word if word and named else 0
    with open(source, "rb", buffering=0, closefd=named) as stream, path.open("wb") as file:
        while block := stream.read(1 << 16):
            file.write(block)
            check_size(Path(f"the {what}"), file.tell())
    return path
