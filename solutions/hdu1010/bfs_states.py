"""Breadth-first search over (cell, set of cells used), one layer of states for each second.

Where the dog can go next depends on where it has been, so a cell alone is not a state. With the
set added, BFS is right. The cost: it holds a whole layer at once, where depth-first search holds
one walk, and on an open 6×6 grid a layer has hundreds of thousands of states.
"""

import sys

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def find(grid: list[str], mark: str) -> tuple[int, int]:
    return divmod("".join(grid).index(mark), len(grid[0]))


def can_escape(grid: list[str], seconds: int) -> bool:
    rows, cols = len(grid), len(grid[0])
    start_row, start_col = find(grid, "S")
    layer = {(start_row, start_col, 1 << (start_row * cols + start_col))}
    for _ in range(seconds):
        following = set()
        for row, col, used in layer:
            if grid[row][col] == "D":
                continue
            for down, right in DIRECTIONS:
                r, c = row + down, col + right
                if 0 <= r < rows and 0 <= c < cols and grid[r][c] != "X":
                    bit = 1 << (r * cols + c)
                    if not used & bit:
                        following.add((r, c, used | bit))
        layer = following
    return any(grid[row][col] == "D" for row, col, _ in layer)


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
