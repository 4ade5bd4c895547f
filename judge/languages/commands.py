"""Fills in a language's command templates."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from judge.model.problem import MIB

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TOOLCHAIN_FOLDERS = ("bin", "lib", "lib64", "libexec", "include", "conf", "pkg", "src")
_MAX_RUNTIME_STACK_KIB = 1 << 20  # the JVM accepts no more
_YOUNG_HEAP_MIB = 16


def fill(template: Sequence[str], values: Mapping[str, str | Sequence[str]]) -> tuple[str, ...]:
    """Fills in a command. A list replaces a whole word, and unknown placeholders stay."""

    def substitute(match: re.Match[str]) -> str:
        value = values.get(match[1])
        return value if isinstance(value, str) else match[0]

    words: list[str] = []
    for word in template:
        value = values.get(word[1:-1]) if _PLACEHOLDER.fullmatch(word) else None
        if value is None or isinstance(value, str):
            words.append(_PLACEHOLDER.sub(substitute, word) if "{" in word else word)
        else:
            words.extend(value)
    return tuple(words)


def with_limits(argv: tuple[str, ...], memory_mib: float) -> tuple[str, ...]:
    """Tells a runtime that manages its own heap and stack how large they may be."""
    if not any("{" in word for word in argv):
        return argv
    values = {
        "memory_mib": str(round(memory_mib)),
        "heap_mib": str(round(memory_mib) + _YOUNG_HEAP_MIB),
        "stack_kib": str(max(1024, min(int(memory_mib * MIB) >> 10, _MAX_RUNTIME_STACK_KIB))),
    }
    return fill(argv, values)


def toolchain_paths(tool: str) -> tuple[str, ...]:
    """What an isolated run must see for the tool to work, without the rest of its prefix."""
    real = Path(tool).resolve()
    prefix = real.parent.parent
    home = Path.home().resolve()
    if real.parent.name != "bin" or prefix in (home, home / ".local", Path("/")):
        return (str(real),)
    folders = [prefix / name for name in _TOOLCHAIN_FOLDERS]
    if not (prefix / "pkg").is_dir():  # only Go compiles from its `src`
        folders.remove(prefix / "src")
    # Debian links parts of a toolchain to other places.
    paths = {str(p) for folder in folders if folder.exists() for p in (folder, folder.resolve())}
    return (*sorted(paths), str(prefix / "VERSION"), str(prefix / "go.env"))
