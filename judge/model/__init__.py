"""Frozen data, errors and events that every other layer shares. No I/O.

A NamedTuple serves where it can: a dataclass takes four times as long to define at each start.
"""

from typing import Any

EMPTY: dict[Any, Any] = {}  # the default of fields that are typed as a Mapping, and so never change
