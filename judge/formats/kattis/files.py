"""A package's arguments and its folders of programs."""

import re
from pathlib import Path

from judge.files.naming import is_ignored
from judge.languages.sources import HEADERS

_NOTES = re.compile(r"(?:readme|licen[cs]e)(?:\.|$)|.*\.(?:md|txt|rst|pdf)$", re.IGNORECASE)


def words(value: object) -> tuple[str, ...]:
    """Reads arguments: one string in legacy packages, and a list in later ones."""
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str(value or "").split())


def programs(folder: Path) -> list[Path]:
    """The files and folders that are programs, and not notes or headers for them."""
    return [
        path
        for path in entries(folder)
        if path.is_dir() or not (_NOTES.match(path.name) or path.suffix in HEADERS)
    ]


def entries(folder: Path) -> list[Path]:
    found = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in found if not is_ignored(path.name)]
