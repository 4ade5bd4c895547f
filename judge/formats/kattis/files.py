"""A package's YAML files and its folders of programs."""

import re
from pathlib import Path
from typing import Any

import yaml

from judge.files.naming import is_ignored
from judge.files.settings import Settings
from judge.files.text import read_text
from judge.languages.sources import HEADERS
from judge.model.errors import UsageError

_NOTES = re.compile(r"(?:readme|licen[cs]e)(?:\.|$)|.*\.(?:md|txt|rst|pdf)$", re.IGNORECASE)


def read_yaml(path: Path) -> Settings:
    """Reads a YAML file, which may be missing or empty. A key with no value is left out."""
    try:
        values = yaml.safe_load(read_text(path)) if path.is_file() else None
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{path} is not valid YAML: {' '.join(str(error).split())}.") from None
    except RecursionError:
        raise UsageError(f"{path} is nested too deeply.") from None
    if not isinstance(values, dict | None):
        raise UsageError(f"{path} must hold keys and values.")
    return Settings(_without_nulls(values or {}), path)


def _without_nulls(values: dict[Any, Any], depth: int = 3) -> dict[str, Any]:
    return {
        str(key): _without_nulls(value, depth - 1) if isinstance(value, dict) and depth else value
        for key, value in values.items()
        if value is not None
    }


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
