"""Finds the paths in a language's settings, which start from the file that they are in."""

import os
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

_COMMANDS = ("flags", "sanitize_flags", "build", "run")
# What may stand before a path in one word: -Ilib, @options, --sysroot=lib, -Wl,-rpath,lib.
_BEFORE_A_PATH = re.compile(r"-(?:[ILBF]|isystem|iquote|idirafter)|@|.*[=,]")
_TAKES_A_PATH = re.compile(r"-(?:[ILBF]|i[a-z]+|cp|classpath|sourcepath|-class-path)")
_TAKES_AN_OUTPUT = ("-o", "-d", "-MF")


def with_full_paths(
    settings: dict[str, Any], folder: Path
) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Starts relative paths from `folder`. Also returns all the paths that each key names."""
    named: dict[str, list[str]] = {key: [] for key in settings}

    def full(key: str, path: str, sure: bool) -> str:
        # In a `build` command, `.` and a bare name mean the copy of the sources.
        likely = "/" in path or ("." in path.strip(".") and key != "build")
        own = "{" in path or not path or (path == "." and key in ("build", "run"))
        place = os.path.join(folder, os.path.expanduser(path))
        if own or not (sure or likely) or not os.path.exists(place):
            return path
        named[key].append(os.path.realpath(place))
        return path if os.path.isabs(path) else named[key][-1]

    def word_with_paths(key: str, before: str, word: str) -> str:
        start = match[0] if (match := _BEFORE_A_PATH.match(word)) else ""
        if before in _TAKES_AN_OUTPUT or word.startswith("-D"):
            return word
        sure = bool(_TAKES_A_PATH.fullmatch(start or before))
        return start + ":".join(full(key, path, sure) for path in word[len(start) :].split(":"))

    resolved = dict(settings)
    for key in (key for key in _COMMANDS if key in settings):
        pairs = pairwise(("", *settings[key]))
        resolved[key] = tuple(word_with_paths(key, before, word) for before, word in pairs)
    if "/" in settings.get("tool", ""):
        resolved["tool"] = os.path.normpath(folder / settings["tool"])
    if "env" in settings:
        resolved["env"] = {
            name: ":".join(full("env", path, name.endswith("PATH")) for path in value.split(":"))
            for name, value in settings["env"].items()
        }
    return resolved, named
