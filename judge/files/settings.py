"""Reads a TOML file key by key, so that each mistake is reported with its key."""

import re
import reprlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from judge.files.checks import FILE_NAME, is_file_name
from judge.files.text import read_text
from judge.model.errors import UsageError, did_you_mean

FORMAT = 1


class Settings:
    """One table of a settings file."""

    def __init__(self, values: dict[str, Any], path: Path, prefix: str = "") -> None:
        self.values, self.path, self._prefix = values, path, prefix

    @classmethod
    def load(cls, path: Path) -> "Settings":
        import tomllib

        text = read_text(path)
        try:
            return cls(tomllib.loads(text), path)
        except tomllib.TOMLDecodeError as error:
            number = re.search(r"at line (\d+)", str(error))
            line = text.split("\n")[int(number[1]) - 1].strip() if number else ""
            quoted = f" in `{line[:60]}`" if line else ""
            raise UsageError(f"{path} is not valid TOML: {error}{quoted}.") from None
        except ValueError:
            raise UsageError(f"{path} holds a number that is far too long.") from None
        except RecursionError:
            raise UsageError(f"{path} is nested too deeply.") from None

    def wrong_value(self, key: str, wanted: str) -> UsageError:
        try:
            value = reprlib.repr(self.values[key])
        except ValueError:  # Python writes out no number of over 4,300 digits
            value = "such a long number"
        return self.error(key, f"must be {wanted}, not {value}")

    def place(self, key: str) -> str:
        return f"{self.path}: '{self._prefix}{key}'"

    def error(self, key: str, complaint: str) -> UsageError:
        ending = "" if complaint.endswith((".", "?")) else "."
        return UsageError(f"{self.place(key)} {complaint}{ending}")

    def check_format(self, required: bool) -> None:
        version = self.values.get("format", None if required else FORMAT)
        if version is None:
            self.allow_only(set(self.values) - _misspellings("format", self.values) | {"format"})
            raise self.error("format", f"is missing; add the line `format = {FORMAT}`")
        if type(version) is int and FORMAT < version < 1000:
            raise self.error("format", f"is {version}, which needs a newer judge")
        if type(version) is not int or version != FORMAT:
            raise self.wrong_value("format", str(FORMAT))

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                raise self.error(key, f"is not a known key{did_you_mean(key, keys)}")

    def _get(self, key: str, kind: type, described: str, default: Any) -> Any:
        value = self.values.get(key, default)
        if key in self.values and type(value) is not kind:
            raise self.wrong_value(key, described)
        return value

    def text(self, key: str, default: str = "") -> str:
        return str(self._get(key, str, "a string in quotes", default))

    def flag(self, key: str) -> bool:
        return bool(self._get(key, bool, "true or false", False))

    def table(self, key: str) -> "Settings":
        return Settings(self._get(key, dict, "a table", {}), self.path, f"{self._prefix}{key}.")

    def tables(self, key: str) -> list["Settings"]:
        """Reads a list of tables, which messages number from 1."""
        items = self.values.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            form = f", each under [[{key}]]" if self.path.suffix == ".toml" else ""
            raise self.wrong_value(key, f"a list of tables{form}")
        return [
            Settings(item, self.path, f"{self._prefix}{key}[{number}].")
            for number, item in enumerate(items, 1)
        ]

    def choice(self, key: str, choices: Collection[str], default: str = "") -> str:
        if (word := self.text(key, default)) != default and word not in choices:
            raise self.error(key, f"is '{word}'{did_you_mean(word, choices)}")
        return word

    def file_name(self, key: str) -> str:
        if (name := self.text(key)) and not is_file_name(name):
            raise self.wrong_value(key, FILE_NAME)
        return name

    def texts(self, key: str) -> tuple[str, ...]:
        """Reads a list of strings. One string is taken as a list of one."""
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise self.wrong_value(key, "a list of strings")
        return tuple(items)

    def number(self, key: str, default: float, most: float, zero: bool = False) -> float:
        value = self.values.get(key, default)
        if type(value) not in (int, float) or not 0 <= value <= most or (value == 0 and not zero):
            lowest = "from 0" if zero else "above 0 and"
            raise self.wrong_value(key, f"a number {lowest} up to {most:,.0f}")
        return float(value)

    def number_if_given(self, key: str, most: float, zero: bool = False) -> float | None:
        return self.number(key, 0, most, zero) if key in self.values else None


def _misspellings(key: str, present: Collection[str]) -> set[str]:
    from difflib import get_close_matches

    return set(get_close_matches(key, present, cutoff=0.75))
