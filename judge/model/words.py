"""Wording and ordering that messages in every layer share."""

import re


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts 2 before 10, ignoring letter case except to break ties."""
    parts = re.split(r"([0-9]+)", name.lower())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def pluralize(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def decoded(data: bytes) -> str:
    """Text for a message: bytes that aren't UTF-8 are spelt out, as in \\xff."""
    return data.decode("utf-8", "backslashreplace")


def last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()
