"""Finds the configuration files and the cache. `config_reader` reads those files."""

import os
from collections.abc import Iterable
from pathlib import Path

WORKSPACE_CONFIG = "judge.toml"


def nearest_config(start: Path) -> Path | None:
    """Return the judge.toml in this folder, or else the nearest one above it."""
    for folder in (start, *start.parents):
        if os.path.isfile(folder / WORKSPACE_CONFIG):
            return folder / WORKSPACE_CONFIG
    return None


def deepest_last(files: Iterable[Path]) -> list[Path]:
    """Order configuration files so that the one in the deepest folder is read last, and wins."""
    return sorted(files, key=lambda file: len(file.parts))


def user_config() -> Path:
    """Return the path of the user's own configuration file, which need not exist."""
    return _user_folder("XDG_CONFIG_HOME", "~/.config") / "config.toml"


def user_testlib() -> Path:
    """Return the path of the testlib.h that serves all of the user's problems, if it exists."""
    return user_config().with_name("testlib.h")


def cache_folder() -> Path:
    """Return the folder in which judge keeps builds and whatever else it can make again."""
    chosen = os.environ.get("JUDGE_CACHE")
    return Path(chosen).absolute() if chosen else _user_folder("XDG_CACHE_HOME", "~/.cache")


def _user_folder(variable: str, default: str) -> Path:
    """Find judge's folder by the XDG convention, which command-line tools follow on macOS too."""
    chosen = os.environ.get(variable, "")
    parent = chosen if os.path.isabs(chosen) else os.path.expanduser(default)
    return Path(parent, "judge")
