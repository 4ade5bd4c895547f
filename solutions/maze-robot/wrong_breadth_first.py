"""Wrong: visits the cells in breadth-first order, and runs out of moves.

On paper, BFS jumps from one cell of its queue to the next for nothing. A robot has to walk there,
and two cells that are neighbours in the queue can lie at opposite ends of the maze.
"""

import sys
from collections import deque

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
BACK = {"R": "L", "D": "U", "L": "R", "U": "D"}


def move(direction: str) -> str:
    """Make one move and return the view from the new cell."""
    print(direction, flush=True)
    view = sys.stdin.readline().strip()
    if view in ("DONE", ""):
        sys.exit()
    return view


def moves_between(here: str, there: str) -> list[str]:
    """Both are routes from the start: go back to where they part, then forwards."""
    shared = 0
    while shared < min(len(here), len(there)) and here[shared] == there[shared]:
        shared += 1
    return [BACK[direction] for direction in reversed(here[shared:])] + list(there[shared:])


def main() -> None:
    sys.stdin.readline()
    view = sys.stdin.readline().strip()
    here = ""
    seen = {(0, 0)}
    queue = deque([(0, 0, here)])
    while queue:
        row, col, route = queue.popleft()
        for direction in moves_between(here, route):
            view = move(direction)
        here = route
        for (direction, (down, right)), cell in zip(STEPS.items(), view, strict=True):
            if cell != "#" and (row + down, col + right) not in seen:
                seen.add((row + down, col + right))
                queue.append((row + down, col + right, route + direction))


if __name__ == "__main__":
    main()
