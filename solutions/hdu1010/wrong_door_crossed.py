"""Wrong: the door is treated as floor that can be crossed and entered again.

Reaching the door early should end the walk. Here the dog walks on, and the door is never marked
(it must stay open for the last step), so it can come back to it later.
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
        if row == door_row and col == door_col and left == 0:
            return True
        if left == 0:
            return False
        distance = abs(row - door_row) + abs(col - door_col)
        if distance > left:
            return False
        if (left - distance) % 2 == 1:
            return False
        free[row][col] = grid[row][col] == "D"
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
