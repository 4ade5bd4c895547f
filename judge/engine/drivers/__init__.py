"""Scripts that run inside the sandbox, around a user's Python file. They import nothing of ours."""

from dataclasses import replace
from pathlib import Path

from judge.model.program import Executable


def driven(executable: Executable, driver: str) -> Executable:
    """The Python program, started through a script of this folder that gets it as argv[1]."""
    path = str(Path(__file__).with_name(driver))
    position = executable.argv.index(executable.source)
    argv = (*executable.argv[:position], path, *executable.argv[position:])
    return replace(executable, argv=argv, source=path)
