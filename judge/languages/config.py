"""The configuration files that add languages or change them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from judge.files.settings import Settings
from judge.languages.paths import with_full_paths
from judge.model.errors import UsageError
from judge.model.problem import MAX_MIB
from judge.model.program import Language, Regex

WORKSPACE_CONFIG = "judge.toml"


_NOT_SETTINGS = ("name", "paths")


def nearest_config(start: Path) -> Path | None:
    files = (folder / WORKSPACE_CONFIG for folder in (start, *start.parents))
    return next(filter(os.path.isfile, files), None)


def nearest_last(files: Iterable[Path]) -> list[Path]:
    """Orders configuration files so that the one in the deepest folder wins."""
    return sorted(files, key=lambda file: len(file.parts))


def _user_folder(variable: str, default: str) -> Path:
    """Finds judge's folder by the XDG convention, which command-line tools follow on macOS too."""
    chosen = os.environ.get(variable, "")
    return Path(chosen if os.path.isabs(chosen) else os.path.expanduser(default), "judge")


def user_config() -> Path:
    return _user_folder("XDG_CONFIG_HOME", "~/.config") / "config.toml"


def cache_folder() -> Path:
    chosen = os.environ.get("JUDGE_CACHE")
    return Path(chosen).absolute() if chosen else _user_folder("XDG_CACHE_HOME", "~/.cache")


def template_in(paths: Iterable[Path]) -> Path | None:
    """The source that these files name as the start of a new solution. A later file wins."""
    found = None
    for path in filter(os.path.isfile, paths):
        if name := (file := Settings.load(path)).text("template"):
            found = file, path.parent / os.path.expanduser(name)
    if found and not found[1].is_file():
        raise found[0].error("template", f"names {found[1]}, which is not a file")
    return found and found[1]


def read_languages(paths: Iterable[Path]) -> dict[str, dict[str, Any]]:
    """Reads the fields of Language that these files set, by language. A later file wins."""
    configured: dict[str, dict[str, Any]] = {}
    named_paths: dict[str, dict[str, list[str]]] = {}
    for path in filter(os.path.isfile, paths):
        file = Settings.load(path)
        file.check_format(required=False)
        file.allow_only(("format", "languages", "template"))
        languages = file.table("languages")
        for name in languages.values:
            settings, named = with_full_paths(_language(languages.table(name)), path.parent)
            configured.setdefault(name, {}).update(settings)
            named_paths.setdefault(name, {}).update(named)
    for name, by_key in named_paths.items():
        configured[name]["paths"] = tuple(path for own in by_key.values() for path in own)
    return configured


def _language(table: Settings) -> dict[str, Any]:
    table.allow_only([key for key in Language._fields if key not in _NOT_SETTINGS])
    return {key: _value(table, key) for key in table.values}


def _value(table: Settings, key: str) -> object:
    default = Language._field_defaults[key]
    if key == "env":
        variables = table.table(key)
        if bad := [name for name in variables.values if not re.fullmatch(r"[A-Za-z_]\w*", name)]:
            raise variables.error(bad[0], "is not the name of a variable")
        return {name: variables.text(name) for name in variables.values}
    if key == "extensions":
        return tuple("." + extension.lstrip(".") for extension in table.texts(key))
    if Language.__annotations__[key] == Regex:
        try:
            re.compile(table.text(key))
        except re.error as error:
            raise table.error(key, f"is not a regular expression: {error}") from None
    if isinstance(default, tuple):
        return _words(table, key)
    if isinstance(default, str):
        return os.path.expanduser(table.text(key)) if key == "tool" else table.text(key)
    if isinstance(default, bool):
        return table.flag(key)
    return table.number(key, 0, MAX_MIB, zero=True)


def split_words(text: str, where: str) -> tuple[str, ...]:
    """Splits a string as a shell would."""
    import shlex

    try:
        return tuple(shlex.split(text))
    except ValueError as error:
        raise UsageError(f"{where} can't be split into words: {error}.") from None


def _words(table: Settings, key: str) -> tuple[str, ...]:
    """Reads a list of words, or one string."""
    one_string = isinstance(table.values[key], str)
    words = split_words(table.text(key), table.place(key)) if one_string else table.texts(key)
    if key == "run" and not words:
        raise table.error(key, "can't be empty")
    return words
