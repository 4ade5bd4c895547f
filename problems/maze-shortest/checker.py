"""Accept any shortest path, and say what is wrong with anything else.

Usage: checker.py INPUT OUTPUT ANSWER. Exit 0 is AC, 1 WA, 2 PE, and 3 a fault of the test.
"""

import re
import sys
from pathlib import Path

AC, WA, PE, FAULT = range(4)
CELL = re.compile(r"\((0|-?[1-9][0-9]{0,8}),(0|-?[1-9][0-9]{0,8})\)")
PIECE = re.compile(r"\s*(-1|\([^()]{3,40}\))", re.ASCII)

Cell = tuple[int, int]
Maze = list[list[str]]


class Wrong(Exception):
    """The text is neither a path through the maze nor -1."""


def show(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def read_path(text: str, maze: Maze) -> list[Cell]:
    """The path from entrance to exit that the text lists; empty for -1."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip(" \t\n")
    if text == "-1":
        return []
    if not text:
        raise Wrong("the output is empty; expected a path or -1")
    rows, cols = len(maze), len(maze[0])
    line_of: dict[Cell, int] = {}
    last = (1, 1)
    # A path has at most one line for each cell, so a flood of lines needn't be split.
    for number, line in enumerate(text.split("\n", rows * cols + 1), 1):
        match = CELL.fullmatch(line.rstrip(" \t"))
        if not match:
            raise Wrong(f"line {number}: expected a cell such as (1,1), got {line[:20]!a}")
        x, y = cell = int(match[1]), int(match[2])
        if number == 1 and cell != (1, 1):
            raise Wrong(f"line 1: the path starts at {show(cell)}, not (1,1)")
        if not (1 <= x <= rows and 1 <= y <= cols):
            raise Wrong(f"line {number}: {show(cell)} is outside the maze")
        if maze[x - 1][y - 1] == "1":
            raise Wrong(f"line {number}: {show(cell)} is a wall")
        if cell in line_of:
            raise Wrong(f"line {number}: {show(cell)} was already on line {line_of[cell]}")
        if number > 1 and abs(x - last[0]) + abs(y - last[1]) != 1:
            raise Wrong(f"line {number}: {show(cell)} is not next to {show(last)}")
        line_of[cell] = number
        last = cell
    if last != (rows, cols):
        raise Wrong(f"line {len(line_of)}: the path ends at {show(last)}, not ({rows},{cols})")
    return list(line_of)


def compare(path: list[Cell], best: list[Cell]) -> tuple[int, str]:
    if len(path) == len(best):
        return AC, f"a shortest path, of {len(path)} cells" if path else "there is no path"
    if not path:
        return WA, f"got -1, but there is a path of {len(best)} cells"
    if not best or len(path) < len(best):
        return FAULT, f"the output's path of {len(path)} cells beats the test's answer"
    return WA, f"the path has {len(path)} cells; the shortest has {len(best)}"


def is_right_but_for_layout(output: str, maze: Maze, best: list[Cell]) -> bool:
    pieces: list[str] = []
    position = 0
    while len(pieces) <= len(best) and (match := PIECE.match(output, position)):
        pieces.append(re.sub(r"\s*([(,)])\s*", r"\1", match[1], flags=re.ASCII))
        position = match.end()
    if output[position:].strip(" \t\r\n"):
        return False
    try:
        return len(read_path("\n".join(pieces), maze)) == len(best)
    except Wrong:
        return False


def check(text: str, output: str, answer: str) -> tuple[int, str]:
    maze = [line.split() for line in text.strip().splitlines()[1:]]
    if not maze:
        return FAULT, "the test's input holds no maze"
    try:
        best = read_path(answer, maze)
    except Wrong as error:
        return FAULT, f"the test's answer is wrong: {error}"
    try:
        return compare(read_path(output, maze), best)
    except Wrong as error:
        if is_right_but_for_layout(output, maze, best):
            return PE, "right, but print one (x,y) or -1 a line, with no spaces"
        return WA, str(error)


def main() -> int:
    try:
        text, output, answer = (Path(name).read_bytes().decode("latin-1") for name in sys.argv[1:4])
        code, message = check(text, output, answer)
    except (OSError, ValueError, IndexError) as error:
        code, message = FAULT, f"can't read INPUT OUTPUT ANSWER: {error}"
    print(message, file=sys.stderr)
    return code


if __name__ == "__main__":
    sys.exit(main())
