"""Finds the local files that a source includes or imports."""

import codecs
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from judge.files.text import decode
from judge.model.program import Language

# This letter stands for each byte that is not ASCII, in a source that has not been decoded.
_UNDECODED = "é"
_MARK_UNDECODED = bytes(range(128)) + _UNDECODED.encode("latin-1") * 128


def included_files(source: bytes, language: Language, folders: Collection[Path]) -> Iterator[Path]:
    """Yield the files in these folders that a source may use. A file may be yielded twice."""
    for name in _included_names(source, language):
        if os.path.isabs(name):
            continue
        for folder in folders:
            for template in language.included_files:
                candidate = folder / template.replace("{}", name)
                if os.path.isfile(candidate):
                    yield Path(os.path.normpath(candidate))


def _included_names(source: bytes, language: Language) -> Iterator[str]:
    """Yield the names that a source includes, such as "grid.h" or the Python module "lib/grid"."""
    if not language.includes:
        return
    for text in _find_all(language.includes, source):
        names = _python_module_paths(text) if language.family == "python" else [text]
        for name in names:
            # On disk, the name may be in the locale's encoding or in UTF-8.
            yield from {name, os.fsdecode(name.encode())}


def _find_all(pattern: str, source: bytes) -> list[str]:
    """Return what a pattern captures. The source is decoded only if that could change the result.

    Most text that is not ASCII is in comments, and the library that decodes it is slow to load.
    """

    def captured_in(text: str) -> list[str]:
        # A pattern may have one group in each alternative, or no group at all.
        return [match[match.lastindex or 0] for match in re.finditer(pattern, text, re.MULTILINE)]

    marked = source.removeprefix(codecs.BOM_UTF8).translate(_MARK_UNDECODED).decode("latin-1")
    captured = captured_in(marked)
    may_be_utf16 = b"\0" in source
    if may_be_utf16 or any(_UNDECODED in text for text in captured):
        return captured_in(decode(source))
    return captured


def _python_module_paths(statement: str) -> Iterator[str]:
    """Yield the paths, without extensions, that an import statement may stand for.

    Both `import a.b` and `from a import b` give "a" and "a/b".
    """
    without_comments = re.sub("#.*", "", statement)
    from_clause, _, imported = f" {without_comments}".partition(" import ")
    package_parts = re.findall(r"\w+", from_clause)[1:]  # The first word is `from`.
    for item in imported.split(","):
        dotted_name = item.partition(" as ")[0]
        parts = package_parts + re.findall(r"\w+", dotted_name)
        for length in range(1, len(parts) + 1):
            yield "/".join(parts[:length])
