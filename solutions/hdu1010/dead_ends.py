"""Flood-fill pruning, where dead ends don't count as cells in reach.

Between the dog and the door, the walk enters each cell from one neighbour and leaves by another.
A cell with fewer than two neighbours in the region can't be on it, so it is struck out. That can
make its neighbour a dead end in turn, and a whole blind corridor goes cell by cell.
"""

import sys

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def find(grid: list[str], mark: str) -> tuple[int, int]:
    return divmod("".join(grid).index(mark), len(grid[0]))


def can_escape(grid: list[str], seconds: int) -> bool:
    rows, cols = len(grid), len(grid[0])
    start_row, start_col = find(grid, "S")
    door_row, door_col = find(grid, "D")
    free = [[cell != "X" for cell in line] for line in grid]

    def search(row: int, col: int, left: int) -> bool:
        if row == door_row and col == door_col:
            return left == 0
        if left == 0:
            return False
        distance = abs(row - door_row) + abs(col - door_col)
        if distance > left:
            return False
        if (left - distance) % 2 == 1:
            return False
        region = {(row, col)}
        stack = [(row, col)]
        while stack:
            y, x = stack.pop()
            if y == door_row and x == door_col:
                continue  # The walk ends at the door, so nothing is reached through it.
            for down, right in DIRECTIONS:
                r, c = y + down, x + right
                if 0 <= r < rows and 0 <= c < cols and free[r][c] and (r, c) not in region:
                    region.add((r, c))
                    stack.append((r, c))
        ends = (row, col), (door_row, door_col)
        suspects = list(region)
        while suspects:
            y, x = cell = suspects.pop()
            if cell in region and cell not in ends:
                exits = region & {(y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x)}
                if len(exits) < 2:
                    region.remove(cell)
                    suspects.extend(exits)  # Its neighbour may be a dead end now.
        if (door_row, door_col) not in region or len(region) <= left:
            return False
        free[row][col] = False
        for down, right in DIRECTIONS:
            r, c = row + down, col + right
            if 0 <= r < rows and 0 <= c < cols and free[r][c] and search(r, c, left - 1):
                return True
        free[row][col] = True
        return False

    return search(start_row, start_col, seconds)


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
