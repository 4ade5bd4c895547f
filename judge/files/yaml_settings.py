"""Reads another judge's YAML file as Settings."""

from pathlib import Path
from typing import Any

import yaml

from judge.files.checks import shown
from judge.files.settings import Settings
from judge.files.text import read_text
from judge.model.errors import UsageError


def read_yaml(path: Path) -> Settings:
    """Reads a YAML file, which may be missing or empty. A key with no value is left out."""
    name = shown(path)
    try:
        values = yaml.safe_load(read_text(path)) if path.is_file() else None
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{name} is not valid YAML: {' '.join(str(error).split())}.") from None
    except RecursionError:
        raise UsageError(f"{name} is nested too deeply.") from None
    if not isinstance(values, dict | None):
        raise UsageError(f"{name} must hold keys and values.")
    return Settings(_without_nulls(values or {}), Path(name))


def _without_nulls(value: Any, depth: int = 5) -> Any:
    """The depth is bounded, as YAML can make a list that holds itself."""
    if depth and isinstance(value, dict):
        return {str(k): _without_nulls(v, depth - 1) for k, v in value.items() if v is not None}
    if depth and isinstance(value, list):
        return [_without_nulls(item, depth - 1) for item in value]
    return value
