"""Reads the configuration files, which add languages or change them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from judge import system
from judge.files.settings import Settings
from judge.languages.paths import with_full_paths
from judge.model.errors import UsageError
from judge.model.problem import MAX_MIB
from judge.model.program import Language, Regex
from judge.model.translation import translate

# A language's name is that of its table, and its paths are collected from its other settings.
_LANGUAGE_KEYS = [field for field in Language._fields if field not in ("name", "paths")]
_VARIABLE_NAME = r"[A-Za-z_]\w*"


def find_template(paths: Iterable[Path]) -> Path | None:
    """Return the source that new solutions start from, as named by the last file that names one."""
    files = [(path, Settings.load(path)) for path in paths if os.path.isfile(path)]
    with_template = [(path, settings) for path, settings in files if settings.text("template")]
    if not with_template:
        return None
    path, settings = with_template[-1]
    template = path.parent / os.path.expanduser(settings.text("template"))
    if not template.is_file():
        raise UsageError(
            translate(
                "{place} names {path}, which is not a file.",
                place=settings.place("template"),
                path=template,
            )
        )
    return template


def read_languages(paths: Iterable[Path]) -> dict[str, dict[str, Any]]:
    """Return the fields of Language that these files set, by language. A later file wins."""
    fields_by_language: dict[str, dict[str, Any]] = {}
    # The paths are kept by key, so that a file that replaces a setting also replaces its paths.
    paths_by_language: dict[str, dict[str, list[str]]] = {}
    for path in filter(os.path.isfile, paths):
        languages = _load_languages_table(path)
        for name in languages.values:
            fields = _read_fields(languages.table(name))
            fields, paths_by_key = with_full_paths(fields, path.parent)
            fields_by_language.setdefault(name, {}).update(fields)
            paths_by_language.setdefault(name, {}).update(paths_by_key)
    for name, paths_by_key in paths_by_language.items():
        named_paths = (path for paths_of_key in paths_by_key.values() for path in paths_of_key)
        fields_by_language[name]["paths"] = tuple(named_paths)
    return fields_by_language


def _load_languages_table(path: Path) -> Settings:
    settings = Settings.load(path)
    settings.check_format(required=False)
    settings.allow_only(("format", "languages", "template"))
    return settings.table("languages")


def _read_fields(table: Settings) -> dict[str, Any]:
    """Read the table of one language, such as [languages.cpp]."""
    table.allow_only(_LANGUAGE_KEYS)
    return {key: _read_field(table, key) for key in table.values}


def _read_field(table: Settings, key: str) -> object:
    """Read one setting. For most keys, the type of the field's default says how."""
    if key == "env":
        return _read_variables(table.table(key))
    if key == "extensions":
        return tuple("." + extension.lstrip(".") for extension in table.texts(key))
    if key == "tool":
        return os.path.expanduser(table.text(key))
    if Language.__annotations__[key] == Regex:
        return _read_regex(table, key)
    default = Language._field_defaults[key]
    if isinstance(default, tuple):
        return _read_words(table, key)
    if isinstance(default, str):
        return table.text(key)
    if isinstance(default, bool):
        return table.flag(key)
    return table.number(key, 0, MAX_MIB, zero=True)


def _read_variables(variables: Settings) -> dict[str, str]:
    for name in variables.values:
        if not re.fullmatch(_VARIABLE_NAME, name):
            raise UsageError(
                translate("{place} is not the name of a variable.", place=variables.place(name))
            )
    return {name: variables.text(name) for name in variables.values}


def _read_regex(table: Settings, key: str) -> str:
    pattern = table.text(key)
    try:
        re.compile(pattern)
    except re.error as error:
        raise UsageError(
            translate(
                "{place} is not a regular expression: {reason}.",
                place=table.place(key),
                reason=error,
            )
        ) from None
    return pattern


def _read_words(table: Settings, key: str) -> tuple[str, ...]:
    """Read a list of words, which may also be written as one string."""
    if isinstance(table.values[key], str):
        words = split_words(table.text(key), table.place(key))
    else:
        words = table.texts(key)
    if key == "run" and not words:
        raise UsageError(translate("{place} can't be empty.", place=table.place(key)))
    return words


def split_words(text: str, where: str) -> tuple[str, ...]:
    """Split a string into words as a shell would. `where` names the string in an error message."""
    try:
        return tuple(system.split_words(text))
    except ValueError as error:
        raise UsageError(
            translate("{place} can't be split into words: {reason}.", place=where, reason=error)
        ) from None
