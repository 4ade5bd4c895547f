"""Frozen data, errors and events that every other layer shares. No I/O.

A NamedTuple serves where it can: a dataclass takes four times as long to define at each start.
"""
