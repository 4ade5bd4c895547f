"""Languages, source code, and the result of building it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from judge.model import EMPTY

Regex = Annotated[str, "a regular expression"]  # the configuration checks each such field


class Language(NamedTuple):
    """How to build and run one language. docs/languages.md explains the fields."""

    name: str
    extensions: tuple[str, ...] = ()
    family: str = ""  # "python" and "c" get what the judge can do for those alone
    tool: str = ""
    flags: tuple[str, ...] = ()
    sanitize_flags: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    build_seconds: float = 30
    list_headers: tuple[str, ...] = ()
    run: tuple[str, ...] = ("{out}/program",)
    env: Mapping[str, str] = EMPTY
    locate: tuple[str, ...] = ()
    version: tuple[str, ...] = ("{tool}", "--version")
    install: str = ""
    interpreted: bool = False
    memory_allowance: float = 0
    start_memory: float = 0
    includes: Regex = ""
    included_files: tuple[str, ...] = ("{}",)
    stack_overflow: Regex = ""
    out_of_memory: Regex = ""
    uncaught_error: Regex = ""
    empty_program: str = ""
    paths: tuple[str, ...] = ()  # the files and folders that its configuration names

    def allowance(self, limit: float) -> float:
        """The MiB that a program gets on top of this memory limit."""
        start = self.start_memory
        return max(self.memory_allowance, min(start, 2 * start - limit))


Versions = Mapping[Path, object]  # for each file, a value that changes when it is saved


class Program(NamedTuple):
    """A snapshot of a source and the local files that it uses: enough to build it anywhere."""

    name: str
    language: Language
    files: Mapping[str, bytes]  # by relative path
    main: str  # the key in `files` where it starts
    sources: tuple[str, ...]  # the keys that are handed to the compiler, `main` first
    origin: Path | None = None  # the main file on disk
    runs_in_place: bool = False  # `origin` can be run where it lies, as it needed no re-encoding
    sanitize: bool = False
    isolate: bool = False
    std: str = ""  # the C or C++ standard, in place of the language's own
    debug: bool = False  # built so that an address can be traced to its line
    versions: Versions = EMPTY  # of `files`, when read
    project: str = ""  # the file that makes it a project with its own build tool, such as go.mod


class Isolation(NamedTuple):
    """What an isolated program sees of this machine, beside the system's own programs."""

    readable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()  # even where it lies inside something readable


class Executable(NamedTuple):
    """A built program. `argv` may still hold placeholders for the limits of a run."""

    name: str
    language: Language
    argv: tuple[str, ...]
    env: Mapping[str, str] = EMPTY
    source: str = ""  # the main file, as an interpreter's `argv` names it
    folder: str = ""  # the copy of the sources that it was built in
    isolation: Isolation | None = None
    forkable: bool = False  # the judge's own interpreter can run `source` in a warm fork
    sanitized: bool = False
    warnings: tuple[str, ...] = ()  # the compiler's
    in_place: Program | None = None  # its sources, if it runs from the user's own files
