"""Decides whether an output that is not byte for byte its answer is still right.

If it is not, this module finds the first difference, and `reasons` describes that in words.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from judge.checkers import excerpts, reasons, streams
from judge.checkers.excerpts import Position
from judge.files.text import Blocks, read_blocks
from judge.model.problem import Comparison
from judge.model.results import Check
from judge.model.verdict import Verdict

_ACCEPTED = Check(Verdict.AC)
# A tolerance needs lists of tokens, which take many times the memory of their text.
_MAX_BLOCK_BYTES_WITH_TOLERANCE = 32 * 1024

# A form reads a file in blocks of a given size, and leaves out what a comparison ignores.
_Form = Callable[[Path, int], Blocks]
_FORM_BY_MODE: dict[str, _Form] = {"exact": read_blocks, "strict": streams.terminated_lines}


class _ComparedFiles(NamedTuple):
    """An output and its answer, which can be compared in any form."""

    output: Path
    answer: Path
    block_bytes: int

    def read_output(self, form: _Form) -> Blocks:
        return form(self.output, self.block_bytes)

    def read_answer(self, form: _Form) -> Blocks:
        return form(self.answer, self.block_bytes)

    def first_difference(self, form: _Form) -> int | None:
        """Return the offset at which the files first differ in this form, or None."""
        return streams.first_difference(self.read_output(form), self.read_answer(form))

    def one_ends_at_separator(self, form: _Form, offset: int, separator: bytes) -> bool:
        """Return whether one file ends at this offset, and the other has the separator there."""
        output_byte = streams.byte_at(self.read_output(form), offset)
        answer_byte = streams.byte_at(self.read_answer(form), offset)
        return {output_byte, answer_byte} == {b"", separator}


def check_differences(
    output: Path, answer: Path, comparison: Comparison, block_bytes: int
) -> Check:
    """Return the verdict on an output. The quickest comparisons are tried first."""
    files = _ComparedFiles(output, answer, block_bytes)
    if comparison.mode == "stripped":
        if files.first_difference(streams.stripped_lines) is None:
            return _ACCEPTED
        # A wrong token is reported first, as a difference in the whitespace may be an allowed one.
        check = _check_tokens(files, comparison)
        return (
            check
            if check.verdict.failed
            else _check_layout(files, comparison._replace(mode="lines"))
        )
    if comparison.mode == "tokens":
        return _check_tokens(files, comparison)
    if comparison.has_tolerance or comparison.ignore_case:
        # The tokens may be spelt differently, so they are checked apart from the whitespace.
        check = _check_tokens(files, comparison)
        return check if check.verdict.failed else _check_layout(files, comparison)
    return _check_text(files, comparison)


def _check_text(files: _ComparedFiles, comparison: Comparison) -> Check:
    """Compare the tokens and the whitespace together, byte by byte."""
    form = _form_of(comparison)
    offset = files.first_difference(form)
    if offset is None:
        return _ACCEPTED
    tokens_are_right = files.first_difference(streams.tokens) is None
    verdict = _verdict_for_wrong_layout(comparison) if tokens_are_right else Verdict.WA
    position = _position_of_difference(files, comparison, form, offset)
    return _reject_at(position, verdict, files, comparison)


def _check_layout(files: _ComparedFiles, comparison: Comparison) -> Check:
    """Compare only the whitespace around the tokens."""
    text_form = _form_of(comparison)

    def layout_form(path: Path, block_bytes: int) -> Blocks:
        return streams.layout(text_form(path, block_bytes))

    offset = files.first_difference(layout_form)
    if offset is None:
        return _ACCEPTED
    # In this form each token is one byte long, so only the line applies to the real files.
    line = _position_of_difference(files, comparison, layout_form, offset).line
    return _reject_at(Position(line), _verdict_for_wrong_layout(comparison), files, comparison)


def _check_tokens(files: _ComparedFiles, comparison: Comparison) -> Check:
    """Compare only the tokens."""
    index = _first_wrong_token(files, comparison)
    if index is None:
        return _ACCEPTED
    actual = excerpts.around(files.output, excerpts.position_of_token(files.output, index))
    expected = excerpts.around(files.answer, excerpts.position_of_token(files.answer, index))
    check = reasons.reject_token(expected, actual)
    return reasons.with_empty_output_explained(check, files.output)


def _first_wrong_token(files: _ComparedFiles, comparison: Comparison) -> int | None:
    """Return the index of the first token that is wrong, missing or extra, or None."""
    form = partial(_token_form, comparison)
    if comparison.has_tolerance:
        from judge.checkers.tolerance import first_distant_token

        return first_distant_token(files.read_output(form), files.read_answer(form), comparison)
    offset = files.first_difference(form)
    if offset is None:
        return None
    equal_start = streams.first(files.read_answer(form), offset)
    index = sum(block.count(b" ") for block in equal_start)
    # In "1 2" against "1 2 3", the token 2 is complete and right, and the next one is at fault.
    if files.one_ends_at_separator(form, offset, b" "):
        return index + 1
    return index


def _token_form(comparison: Comparison, path: Path, block_bytes: int) -> Blocks:
    if comparison.has_tolerance:
        block_bytes = min(block_bytes, _MAX_BLOCK_BYTES_WITH_TOLERANCE)
    blocks = streams.tokens(path, block_bytes)
    return streams.lowercased(blocks) if comparison.ignore_case else blocks


def _form_of(comparison: Comparison) -> _Form:
    return _FORM_BY_MODE.get(comparison.mode, streams.trimmed_lines)


def _verdict_for_wrong_layout(comparison: Comparison) -> Verdict:
    return Verdict.PE if comparison.presentation_errors else Verdict.WA


def _position_of_difference(
    files: _ComparedFiles, comparison: Comparison, form: _Form, offset: int
) -> Position:
    """Turn the offset of the first difference in some form into a line and a column."""
    position = excerpts.end_of(streams.first(files.read_answer(form), offset))
    # The mode `lines` drops the last line end. So if one file has more lines, the difference is
    # found at the end of a line that is right, and the next line is the one at fault.
    if comparison.mode == "lines" and offset and files.one_ends_at_separator(form, offset, b"\n"):
        return Position(position.line + 1)
    return position


def _reject_at(
    position: Position, verdict: Verdict, files: _ComparedFiles, comparison: Comparison
) -> Check:
    raw_line_ends = comparison.mode == "exact"
    actual = excerpts.around(files.output, position, raw_line_ends)
    expected = excerpts.around(files.answer, position, raw_line_ends)
    check = reasons.reject_line(verdict, expected, actual)
    return reasons.with_empty_output_explained(check, files.output)
