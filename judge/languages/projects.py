"""Go modules and Cargo projects. Their own build tools are never run, so only simple ones work."""

import re
from pathlib import Path
from typing import NamedTuple

from judge.model.program import Language


class _Kind(NamedTuple):
    language: str
    advice: str
    not_the_program: str  # a pattern for paths from the project's folder
    needs_its_tool: str  # a pattern for what the compiler says of a package that it lacks


_KINDS = {
    "go.mod": _Kind(
        language="go",
        advice="A Go module with packages of its own or from elsewhere can't be built. Submit"
        " one .go file that uses only the standard library, or the program from `go build`.",
        not_the_program=r"vendor/|.*_test\.go$",
        needs_its_tool=r"cannot find package|must all be in one directory|is not in (?:GOROOT|std)",
    ),
    "Cargo.toml": _Kind(
        language="rust",
        advice="A Cargo project with other crates or several programs can't be built. Submit"
        " one .rs file that uses only std, or the program from `cargo build --release`.",
        not_the_program=r"(?:target|tests|benches|examples)/|build\.rs$",
        needs_its_tool=r"can't find crate|(?:missing|undeclared|unlinked) crate|cargo add",
    ),
}
FILES = tuple(_KINDS)
_MAX_FOLDERS_UP = 3  # as for src/bin/a.rs


def advice(project_file: str) -> str:
    return _KINDS[project_file].advice


def around(source: Path, language: Language) -> str:
    """The name of the file that puts a source in a project, if there is one."""
    for name, kind in _KINDS.items():
        folders = source.parents[:_MAX_FOLDERS_UP] if kind.language == language.name else ()
        if any((folder / name).is_file() for folder in folders):
            return name
    return ""


def is_program(file: Path, project_file: Path) -> bool:
    """Whether a file may be part of the program, and not a test or a build tool's work."""
    folder, pattern = project_file.parent, _KINDS[project_file.name].not_the_program
    return not file.is_relative_to(folder) or not re.match(pattern, str(file.relative_to(folder)))


def explained(message: str, project_file: str) -> str:
    """Puts advice before a compiler's message, if it only lacks the project's build tool."""
    lacking = project_file and re.search(_KINDS[project_file].needs_its_tool, message)
    if not lacking:
        return message
    import textwrap

    return f"{textwrap.fill(advice(project_file), 78)}\n\n{message}"  # such messages aren't wrapped
