"""Frozen data, errors and events that every other layer shares. No I/O."""
