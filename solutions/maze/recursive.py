"""Depth-first search by recursion: the call stack holds what stack.py keeps in its frames.

Each cell is entered at most once, so the time is O(MN). The recursion can be as deep as the maze
has cells, far beyond Python's default limit of 1000.
"""

import sys

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # right, down, left, up


def read_maze() -> tuple[int, int, list[list[bool]]]:
    """A ring of walls round the maze makes it count from 1 and saves all bounds checks."""
    rows, cols = map(int, input().split())
    blocked = [[True] * (cols + 2) for _ in range(rows + 2)]
    for x in range(1, rows + 1):
        blocked[x][1:-1] = [cell == "1" for cell in input().split()]
    return rows, cols, blocked


def find_path(rows: int, cols: int, blocked: list[list[bool]]) -> list[tuple[int, int]]:
    path = []  # Filled from the exit backwards, as the calls return.

    def search(x: int, y: int) -> bool:
        blocked[x][y] = True
        if x == rows and y == cols:
            path.append((x, y))
            return True
        for dx, dy in DIRECTIONS:
            if not blocked[x + dx][y + dy] and search(x + dx, y + dy):
                path.append((x, y))
                return True
        return False

    sys.setrecursionlimit(rows * cols + 1000)
    search(1, 1)
    return path[::-1]


def main() -> None:
    path = find_path(*read_maze())
    print("\n".join(f"({x},{y})" for x, y in path) if path else -1)


if __name__ == "__main__":
    main()
