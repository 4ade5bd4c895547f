"""The built-in checkers: `lines`, `tokens`, `exact`, Hydro's `strict` and CPH's `stripped`."""

from pathlib import Path

from judge.checkers.streams import first_difference
from judge.files.text import BLOCK_BYTES, read_blocks
from judge.model.problem import Comparison
from judge.model.results import Check
from judge.model.verdict import Verdict


def compare(
    output: Path, answer: Path, comparison: Comparison, block_bytes: int = BLOCK_BYTES
) -> Check:
    """Compare an output with its answer. Most are the same bytes, which every checker accepts."""
    if first_difference(read_blocks(output, block_bytes), read_blocks(answer, block_bytes)) is None:
        return Check(Verdict.AC)
    from judge.checkers.differences import check_differences

    return check_differences(output, answer, comparison, block_bytes)
