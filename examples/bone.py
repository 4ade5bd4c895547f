import sys


def escapes(grid, seconds):
    rows, cols = len(grid), len(grid[0])
    start = divmod("".join(grid).index("S"), cols)
    door = divmod("".join(grid).index("D"), cols)
    free = [[cell != "X" for cell in line] for line in grid]

    def dfs(row, col, left):
        if (row, col) == door:
            return left == 0
        if left == 0:
            return False
        free[row][col] = False
        for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = row + down, col + right
            inside = 0 <= r < rows and 0 <= c < cols
            if inside and free[r][c] and dfs(r, c, left - 1):
                return True
        free[row][col] = True
        return False

    return dfs(*start, seconds)


words = iter(sys.stdin.read().split())
while (rows := int(next(words))) != 0:
    _, seconds = next(words), int(next(words))
    grid = [next(words) for _ in range(rows)]
    print("YES" if escapes(grid, seconds) else "NO")
