"""The files outside a program that its build rests on."""

import os
import re
from pathlib import Path

from judge.files.checks import file_version
from judge.languages.sources import HEADERS
from judge.model.program import Language

_READ_BY_COMPILERS = (*HEADERS, ".a", ".so", ".dylib", ".o", ".rlib", ".class", ".jar", ".java")


def files_in_rules(rules: Path) -> set[str]:
    """Reads the absolute paths out of a compiler's make-style list."""
    if not rules.is_file():
        return set()
    words = re.findall(r"(?:\\.|[^\s\\])+", os.fsdecode(rules.read_bytes()))
    paths = (re.sub(r"\\(.)", r"\1", word).replace("$$", "$").removesuffix(":") for word in words)
    return set(filter(os.path.isabs, paths))


def configured_files(language: Language) -> list[tuple[str, str]]:
    """The versions of the files that a language's settings name, or that lie in such a folder."""
    paths = []
    for path in language.paths:
        if not os.path.isdir(path):
            paths.append(path)
        elif os.access(path, os.R_OK):
            names = sorted(name for name in os.listdir(path) if name.endswith(_READ_BY_COMPILERS))
            paths += [os.path.join(path, name) for name in names]
    return [(path, file_version(path)) for path in paths]
