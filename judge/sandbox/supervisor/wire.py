"""Messages between the judge and a supervisor, which run the same interpreter."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def send(descriptor: int, message: dict[str, Any]) -> None:
    body = marshal.dumps(message)
    data = len(body).to_bytes(4) + body
    while data:
        data = data[os.write(descriptor, data) :]


def receive(descriptor: int) -> dict[str, Any] | None:
    """The next message, or None once the other side has gone."""
    header = _read(descriptor, 4)
    body = header and _read(descriptor, int.from_bytes(header))
    return marshal.loads(body) if body else None


def _read(descriptor: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := os.read(descriptor, size - len(data))):
            return b""
        data += more
    return data
