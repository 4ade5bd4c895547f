"""Parity pruning, and give up when the door is cut off or too few cells are in reach.

The rest of the walk stays in the region that a flood fill from the dog reaches. It ends at the
door and needs a new cell every second, so that region must hold the door and, counting the dog's
own cell, more cells than there are seconds left.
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
