"""Programs that run from the user's own files, which may be saved again at any moment.

They run where they lie, so that they find the data and modules beside them.
"""

import os
import sys
from pathlib import Path

from judge.engine.pool import Worker
from judge.files.checks import file_version
from judge.model.program import Executable, Program

_MODULE_ENDINGS = ("py", "pyc", "so")


def has_changed(executable: Executable) -> bool:
    """Whether a file that the program runs from is no longer the one that was read."""
    versions = executable.in_place.versions if executable.in_place else {}
    return any(file_version(path) != version for path, version in versions.items())


def as_read(worker: Worker, executable: Executable) -> Executable:
    """Gives the program itself or, once its files have changed, a copy of them as they were."""
    program = executable.in_place
    if not program or not has_changed(executable):
        return executable
    copy = worker.file(f"as-read-{hash(tuple(program.versions.items()))}")
    assert program.origin
    if not copy.exists():
        write_files(program, copy)
        _link_the_rest(program.origin.parents[program.main.count("/")], copy)

    def moved(word: str) -> str:
        return str(copy / program.main) if word == str(program.origin) else word

    argv, source = tuple(map(moved, executable.argv)), moved(executable.source)
    return executable._replace(argv=argv, source=source, folder=str(copy), in_place=None)


def write_files(program: Program, folder: Path) -> None:
    for name, data in program.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    if not program.language.tool:
        (folder / program.main).chmod(0o755)


def _link_the_rest(original: Path, copy: Path) -> None:
    for path in original.glob("*"):
        if (copy / path.name).is_dir():
            _link_the_rest(path, copy / path.name)
        elif not (copy / path.name).exists() and path.name != "__pycache__":
            (copy / path.name).symlink_to(path)


def shadows_a_module(script: str) -> bool:
    """Whether a file beside a Python script has the name of a module that a warm fork may hold."""
    folder = os.path.dirname(os.path.realpath(script))
    for name in os.listdir(folder) if os.access(folder, os.R_OK) else ():
        module = name.partition(".")[0]
        if (module in sys.stdlib_module_names or module == "judge") and (
            name.rpartition(".")[2] in _MODULE_ENDINGS
            or os.path.exists(f"{folder}/{name}/__init__.py")
        ):
            return True
    return False
