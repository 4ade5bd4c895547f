"""The files outside a program that its build rests on."""

import contextlib
import os
import re
from pathlib import Path

from judge.files.checks import file_version
from judge.files.naming import is_ignored
from judge.languages.config import cache_folder
from judge.languages.sources import HEADERS
from judge.model.program import Language

SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "CLASSPATH")
_MAX_ENTRIES = 2000
_READ_BY_COMPILERS = (*HEADERS, ".a", ".so", ".dylib", ".o", ".rlib", ".class", ".jar", ".java")


def files_in_rules(rules: Path) -> set[str]:
    """Reads the absolute paths out of a compiler's make-style list."""
    if not rules.is_file():
        return set()
    words = re.findall(r"(?:\\.|[^\s\\])+", os.fsdecode(rules.read_bytes()))
    paths = (re.sub(r"\\(.)", r"\1", word).replace("$$", "$").removesuffix(":") for word in words)
    return set(filter(os.path.isabs, paths))


def configured_files(language: Language) -> list[tuple[str, str]]:
    """The versions of the files that settings and search paths name, also inside folders."""
    variables = SEARCH_PATHS if language.build and not language.interpreted else ()
    searched = (path for name in variables for path in os.environ.get(name, "").split(":"))
    paths = []
    for path in (*language.paths, *filter(None, searched)):
        paths += _compiler_inputs(path) if os.path.isdir(path) else [path]
    return [(path, file_version(path)) for path in paths]


def _compiler_inputs(folder: str) -> list[str]:
    """Looks through a folder, the upper levels first, and gives up in one that is huge."""
    folders, found, seen = [folder], [], 0
    for current in folders:  # grows as we go
        if seen > _MAX_ENTRIES:
            break
        with contextlib.suppress(OSError), os.scandir(current) as entries:
            for entry in sorted(entries, key=lambda entry: entry.name):
                seen += 1
                if entry.name.endswith(_READ_BY_COMPILERS):
                    found.append(entry.path)
                elif entry.is_dir(follow_symlinks=False) and not _is_passed_over(entry):
                    folders.append(entry.path)
    return found


def _is_passed_over(folder: os.DirEntry[str]) -> bool:
    return is_ignored(folder.name) or folder.path == str(cache_folder())
