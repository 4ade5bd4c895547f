"""Depth-first search on foot: go to a new cell if there is one, else step back.

The robot counts its position from where it started. It enters each cell once going forwards and
leaves it at most once going back, so it makes fewer than two moves for each free cell.
"""

import sys

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
BACK = {"R": "L", "D": "U", "L": "R", "U": "D"}


def move(direction: str) -> str:
    """Make one move and return the view from the new cell."""
    print(direction, flush=True)
    view = sys.stdin.readline().strip()
    if view in ("DONE", ""):
        sys.exit()
    return view


def main() -> None:
    sys.stdin.readline()  # The budget: this search never needs to look at it.
    view = sys.stdin.readline().strip()
    row, col = 0, 0
    visited = {(row, col)}
    trail = []
    while True:
        for (direction, (down, right)), cell in zip(STEPS.items(), view, strict=True):
            if cell != "#" and (row + down, col + right) not in visited:
                trail.append(direction)
                break
        else:
            direction = BACK[trail.pop()]
        row, col = row + STEPS[direction][0], col + STEPS[direction][1]
        visited.add((row, col))
        view = move(direction)


if __name__ == "__main__":
    main()
