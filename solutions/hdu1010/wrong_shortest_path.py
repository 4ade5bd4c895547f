"""Wrong: breadth-first search for the shortest path.

It says YES if the door can be reached in time with an even number of seconds to spare. That is
necessary but not enough: the dog can't wait, and there may be no room for a detour so long.
"""

import sys
from collections import deque

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def find(grid: list[str], mark: str) -> tuple[int, int]:
    return divmod("".join(grid).index(mark), len(grid[0]))


def can_escape(grid: list[str], seconds: int) -> bool:
    rows, cols = len(grid), len(grid[0])
    start, door = find(grid, "S"), find(grid, "D")
    steps = {start: 0}
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        for down, right in DIRECTIONS:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and grid[r][c] != "X" and (r, c) not in steps:
                steps[r, c] = steps[row, col] + 1
                queue.append((r, c))
    return door in steps and steps[door] <= seconds and (seconds - steps[door]) % 2 == 0


def main() -> None:
    words = iter(sys.stdin.read().split())
    while True:
        rows, _cols, seconds = int(next(words)), int(next(words)), int(next(words))
        if rows == 0:
            break
        grid = [next(words) for _ in range(rows)]
        print("YES" if can_escape(grid, seconds) else "NO")


if __name__ == "__main__":
    main()
