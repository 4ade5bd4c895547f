"""Hangs: the right search, but it never flushes its output.

Output to a pipe is kept in a buffer until that is full. So the judge waits for a move that has
not been sent, while the robot waits for the judge's reply, until the time is up.
"""

import sys

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
BACK = {"R": "L", "D": "U", "L": "R", "U": "D"}


def move(direction: str) -> str:
    """Make one move and return the view from the new cell."""
    sys.stdout.write(direction + "\n")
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
