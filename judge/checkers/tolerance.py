"""Compares two streams of tokens, with numbers equal where they are close."""

import math
import operator
import re
from collections.abc import Iterable, Iterator
from itertools import compress, count

from judge.files.text import Blocks
from judge.model.problem import Comparison

_NUMBER = re.compile(rb"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_MAX_NUMBER_LENGTH = 1 << 16
_NEAR_THE_EDGE = 1e-15


def close(actual: bytes, expected: bytes, comparison: Comparison) -> bool:
    if not (_NUMBER.fullmatch(actual) and _NUMBER.fullmatch(expected)):
        return False
    a, e = float(actual), float(expected)
    absolute, relative = comparison.absolute_tolerance or 0, comparison.relative_tolerance or 0
    excess = abs(a - e) - max(absolute, relative * abs(e))
    if math.isfinite(excess) and abs(excess) > _NEAR_THE_EDGE * max(abs(a), abs(e)):
        return excess < 0
    # In binary, 1.1 - 1.0 is more than 0.1; and a float holds neither 1e400 nor 20 digits.
    from decimal import Decimal, DecimalException, localcontext

    try:
        with localcontext(prec=2000):
            wanted = Decimal(expected.decode())
            allowed = max(Decimal(repr(absolute)), Decimal(repr(relative)) * abs(wanted))
            return abs(Decimal(actual.decode()) - wanted) <= allowed
    except DecimalException:
        return False


def _doubtful(actual: list[bytes], expected: list[bytes], comparison: Comparison) -> Iterable[int]:
    """The places in two unequal lists where `close` has to decide. The others surely pass."""
    unequal = list(map(operator.ne, actual, expected))
    places, got, wanted = compress(count(), unequal), actual, expected
    if not all(unequal):
        got, wanted = list(compress(actual, unequal)), list(compress(expected, unequal))
    # With these characters alone, `float` reads just what _NUMBER does: no nan, inf or 1_0.
    if b"".join(got + wanted).translate(None, b"0123456789+-.eE"):
        return places
    try:
        ours, theirs = list(map(float, got)), list(map(float, wanted))
    except ValueError:
        return places
    margin = 4 * _NEAR_THE_EDGE
    absolute = (comparison.absolute_tolerance or 0) * (1 - margin)
    relative = (comparison.relative_tolerance or 0) * (1 - margin) - margin
    # No number is larger than `hypot` and no gap than `dist`, and both are quicker than `max`.
    allowed = max(absolute, relative * min(theirs)) - margin * math.hypot(*theirs)
    if math.dist(ours, theirs) < allowed:
        return ()
    gaps = list(map(abs, map(operator.sub, ours, theirs)))
    if max(gaps) < allowed:
        return ()
    return [
        place
        for place, gap, size in zip(places, gaps, map(abs, theirs), strict=True)
        if not (gap < relative * size or gap + margin * size < absolute)
    ]


def _batches(blocks: Blocks) -> Iterator[list[bytes]]:
    """Whole tokens. One too long to be a number is replaced by its hash."""
    from hashlib import sha256

    partial, digest = b"", None
    for block in _then_a_space(blocks):
        *whole, partial = (text := partial + block).split(b" ")
        if whole and digest:
            digest.update(whole[0])
            whole[0], digest = b" " + digest.digest(), None
        if len(text) > _MAX_NUMBER_LENGTH and max(map(len, whole), default=0) > _MAX_NUMBER_LENGTH:
            whole = [
                t if len(t) <= _MAX_NUMBER_LENGTH else b" " + sha256(t).digest() for t in whole
            ]
        if len(partial) > _MAX_NUMBER_LENGTH:
            digest = digest or sha256()
            digest.update(partial)
            partial = b""
        if whole and whole != [b""]:
            yield whole


def _then_a_space(blocks: Blocks) -> Blocks:
    yield from blocks
    yield b" "


def first_distant_token(actual: Blocks, expected: Blocks, comparison: Comparison) -> int | None:
    """The index of the first token that is neither equal nor close, or None."""
    left, right = _batches(actual), _batches(expected)
    a: list[bytes] = []
    e: list[bytes] = []
    index = 0
    while True:
        a, e = a or next(left, []), e or next(right, [])
        if not a or not e:
            return index if a or e else None
        size = min(len(a), len(e))
        if (got := a[:size]) != (wanted := e[:size]):
            for offset in _doubtful(got, wanted, comparison):
                if not close(a[offset], e[offset], comparison):
                    return index + offset
        a, e, index = a[size:], e[size:], index + size
