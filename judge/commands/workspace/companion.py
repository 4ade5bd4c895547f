"""The message that the Competitive Companion browser extension sends."""

import json
import re
import unicodedata
from typing import Any, NamedTuple

from judge.files.checks import is_file_name
from judge.model.errors import UsageError
from judge.model.problem import MAX_MIB, MAX_SECONDS, Limits, NamedFiles

PORTS = (10043, 10045, 27121, 10042, 6174, 4244, 1327)  # it posts to each of these
_MAX_SAMPLES = 1000
_MAX_ID_LENGTH = 48


class CompanionProblem(NamedTuple):
    id: str  # safe as a folder's name
    title: str
    url: str
    limits: Limits
    samples: tuple[tuple[bytes, bytes], ...]
    interactive: bool
    files: NamedFiles
    unnamed_files: bool  # the original judge wants files, and gave no name that can be used


def read_message(body: bytes) -> CompanionProblem:
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        raise UsageError("The message is not JSON.") from None
    if not isinstance(message, dict):
        raise UsageError("The message is not a JSON object.")
    title, tests = message.get("name"), message.get("tests")
    if not isinstance(title, str) or not title.strip():
        raise UsageError("The message has no 'name'.")
    if not isinstance(tests, list) or len(tests) > _MAX_SAMPLES:
        raise UsageError(f"'tests' must be a list of at most {_MAX_SAMPLES} samples.")
    default = Limits()
    names = [_file_name(message.get(stream)) for stream in ("input", "output")]
    return CompanionProblem(
        id=_safe_id(title),
        title=title.strip()[:200],
        url=str(message.get("url") or "")[:2000],
        limits=Limits(
            time=_limit(message, "timeLimit", default.time * 1000, MAX_SECONDS * 1000) / 1000,
            memory=_limit(message, "memoryLimit", default.memory, MAX_MIB),
        ),
        samples=tuple((_sample(test, "input"), _sample(test, "output")) for test in tests),
        interactive=message.get("interactive") is True,
        files=NamedFiles() if None in names else NamedFiles(names[0] or "", names[1] or ""),
        unnamed_files=None in names,
    )


def _file_name(stream: object) -> str | None:
    """Gives "" for stdin or stdout, and None for a file with no usable name."""
    if not isinstance(stream, dict) or stream.get("type") not in ("file", "regex"):
        return ""
    name = stream.get("fileName")
    return name if isinstance(name, str) and is_file_name(name) else None


def _safe_id(title: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower())
    return "-".join(words)[:_MAX_ID_LENGTH].rstrip("-") or "problem"


def _limit(message: dict[str, Any], key: str, default: float, most: float) -> float:
    value = message.get(key) or default
    if type(value) not in (int, float) or not 0 < value <= most:
        raise UsageError(f"'{key}' must be a number above 0 and at most {most:,.0f}.")
    return float(value)


def _sample(test: object, key: str) -> bytes:
    if not isinstance(test, dict) or not isinstance(text := test.get(key), str):
        raise UsageError(f"Each of the 'tests' needs the text '{key}'.")
    text = re.sub("\r\n?", "\n", text)
    return (text if text.endswith("\n") or not text else text + "\n").encode(errors="replace")
