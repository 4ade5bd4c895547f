"""Reads a source file, or a folder of them, into a Program."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge import system
from judge.files.checks import file_version, files_below
from judge.languages import projects
from judge.languages.encoding import (
    Utf8Files,
    as_runnable,
    as_utf8,
    is_changed_by_conversion,
    name_in_utf8,
)
from judge.languages.includes import included_files
from judge.languages.table import NATIVE, SCRIPTED, Languages
from judge.model.errors import UsageError
from judge.model.problem import MIB
from judge.model.program import Language, Program
from judge.model.translation import translate

HEADER_EXTENSIONS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".tcc", ".inc")
_MAX_FILE_BYTES = 256 * MIB


class _ReadFile(NamedTuple):
    """One file of a program, as it was read from the disk."""

    content: bytes  # A source is still in the encoding that it was saved in.
    needs_copy: bool  # Whether the bytes on the disk can't be run as they are.
    version: object  # A value that changes whenever the file is saved.
    included: list[Path]  # The local files that it uses.


def read_program(
    path: Path, languages: Languages, language: Language | None = None, untrusted: bool = False
) -> Program:
    """Read a source file or a folder, with the local files that it uses.

    An untrusted program may use only the files in its own folder or, if it is a single file, the
    headers beside it and below it.
    """
    path = Path(os.path.abspath(path))
    if not untrusted and _has_own_scripts(path):
        return _read_scripted_folder(path)
    language, sources = _find_sources(path, languages, language)
    main = sources[0]
    files = _read_with_included(sources, language, confined_to=path if untrusted else None)
    if main not in files:
        raise UsageError(
            translate("{name} is a link to a file outside its folder.", name=main.name)
        )
    sources = _sources_to_compile(sources, files, language)

    top_folder = Path(os.path.commonpath([file.parent for file in files]))
    names = {file: name_in_utf8(file.relative_to(top_folder).as_posix()) for file in files}
    has_same_names = all(top_folder / name == file for file, name in names.items())
    has_same_contents = not any(read.needs_copy for read in files.values())
    can_be_started = language is not NATIVE or os.access(path, os.X_OK)
    for source in sources:
        new_name = _name_for_compiler(source, files[source].content, language)
        names[source] = Path(names[source]).with_name(new_name).as_posix()
    contents = {names[file]: read.content for file, read in files.items()}
    return Program(
        name=path.name,
        language=language,
        files=contents if language is NATIVE else Utf8Files(contents),
        main=names[main],
        sources=tuple(names[source] for source in sources),
        origin=main,
        runs_in_place=has_same_names and has_same_contents and can_be_started,
        versions={file: read.version for file, read in files.items()},
        project=projects.project_file_above(main, language),
    )


def program_from_text(name: str, text: str, language: Language) -> Program:
    """Make a program that is in no file, such as the empty one that start-up is timed with."""
    content = text.encode()
    main = _name_for_compiler(Path(name), content, language)
    return Program(name, language, files={main: content}, main=main, sources=(main,))


def _has_own_scripts(path: Path) -> bool:
    return os.path.isfile(path / "build") or os.path.isfile(path / "run")


def _read_scripted_folder(folder: Path) -> Program:
    """Read a folder that builds and starts itself with scripts, as the Kattis format allows."""
    files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files_below(folder)}
    return Program(folder.name, SCRIPTED, files, main="run", sources=(), origin=folder / "run")


def _find_sources(
    path: Path, languages: Languages, language: Language | None
) -> tuple[Language, list[Path]]:
    """Return the language and the sources of the program at a path, with the main source first."""
    if path.name in projects.PROJECT_FILES:
        raise UsageError(projects.advice(path.name))
    if path.is_dir():
        from judge.languages.folders import sources_in_folder

        return sources_in_folder(path, languages, language)
    if not path.is_file():
        raise UsageError(translate("{path} is not a file.", path=path))
    language = language or languages.of_file(path)
    if not language:
        raise UsageError(
            translate(
                "{name} is in no known language; docs/languages.md shows how to add one.",
                name=path.name,
            )
        )
    return language, [path]


def _read_with_included(
    sources: list[Path], language: Language, confined_to: Path | None
) -> dict[Path, _ReadFile]:
    """Read the sources, the files that they include, the files that those include, and so on.

    `confined_to` is the path of an untrusted program. Files that it may not use are left out.
    """
    main_folder = sources[0].parent
    files: dict[Path, _ReadFile] = {}
    waiting = list(sources)
    while waiting:
        file = waiting.pop()
        if file in files or (confined_to and not _may_use(confined_to, file)):
            continue
        files[file] = _read_file(file, language, main_folder)
        waiting += files[file].included
    return files


def _may_use(untrusted_program: Path, file: Path) -> bool:
    """Return whether an untrusted program may use a file. A link is judged by where it leads."""
    if file == untrusted_program:
        return True
    if untrusted_program.is_dir():
        return file.resolve().is_relative_to(untrusted_program.resolve())
    own_folder = untrusted_program.parent
    return file.suffix in HEADER_EXTENSIONS and file.resolve().is_relative_to(own_folder.resolve())


def _read_file(file: Path, language: Language, main_folder: Path) -> _ReadFile:
    if file.stat().st_size > _MAX_FILE_BYTES:
        raise UsageError(
            translate(
                "{name} is larger than {mib} MiB.", name=file.name, mib=_MAX_FILE_BYTES // MIB
            )
        )
    # The version is taken first, so that a save during the reading is noticed later.
    version = file_version(file)
    original = system.when_free(file.read_bytes)
    if language is NATIVE:
        content = as_runnable(original)
        needs_copy = content != original
    else:
        content = original
        needs_copy = is_changed_by_conversion(original)
    rust_module_folder = file.parent / file.stem  # Rust looks for the modules of a.rs in a/.
    folders = {file.parent, main_folder, rust_module_folder}
    return _ReadFile(
        content=content,
        needs_copy=needs_copy,
        version=version,
        included=list(included_files(content, language, folders)),
    )


def _sources_to_compile(
    sources: list[Path], files: dict[Path, _ReadFile], language: Language
) -> list[Path]:
    """Return the sources that are given to the compiler, with the main one first."""
    main, *others = sources
    others = [source for source in others if source in files]
    if language.family == "c":
        # Compiling a source that another one includes would define everything in it twice.
        included = {file for read in files.values() for file in read.included}
        others = [source for source in others if source not in included]
    return [main, *others]


def _name_for_compiler(source: Path, content: bytes, language: Language) -> str:
    """Return the name that a source gets in the build folder, so that its compiler accepts it."""
    if not language.extensions:
        return name_in_utf8(source.name)
    stem = name_in_utf8(source.stem)
    extension = source.suffix
    if extension not in language.extensions:  # Such as a.cpp.txt, or A.CPP.
        stem = stem.partition(".")[0] or "main"
        extension = language.extensions[0]
    if extension == ".java":
        from judge.languages import java

        public_class = java.public_class(as_utf8(content))
        if public_class:
            stem = os.fsdecode(public_class.encode())
    if extension == ".go":  # Go would leave out a file such as a_test.go or a_windows.go.
        stem = stem.replace("_", "-")
    # With one of these at its start, a name is taken for a flag, a file of flags, or a hidden file.
    return re.sub(r"^[-@.]", "x", stem) + extension
