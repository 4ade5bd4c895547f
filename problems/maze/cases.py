"""How an input shrinks and is drawn."""

from maze_picture import board_of, lines_of, picture, quote
from maze_shrinking import parse, shrink

__all__ = ["board", "draw", "shrink"]


def board(text: str) -> list[str]:
    return board_of(parse(text))


def draw(text: str, output: str, answer: str) -> str:
    """Only one path is right, so the first bad step is the first line that differs."""
    got, expected = lines_of(output), lines_of(answer)
    good = 0
    while good < min(len(got), len(expected)) and got[good] == expected[good]:
        good += 1
    fault = "" if got == expected else f"expected {quote(expected, good)}, got {quote(got, good)}"
    return picture(parse(text), got, good, fault)
