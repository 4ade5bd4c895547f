"""Wrong: tries down before right.

It finds a path whenever there is one, but the problem asks for the path of one particular
search, and another order of directions finds another path.
"""

DIRECTIONS = ((1, 0), (0, 1), (0, -1), (-1, 0))  # down, right, left, up


def read_maze() -> tuple[int, int, list[list[bool]]]:
    """A ring of walls round the maze makes it count from 1 and saves all bounds checks."""
    rows, cols = map(int, input().split())
    blocked = [[True] * (cols + 2) for _ in range(rows + 2)]
    for x in range(1, rows + 1):
        blocked[x][1:-1] = [cell == "1" for cell in input().split()]
    return rows, cols, blocked


def find_path(rows: int, cols: int, blocked: list[list[bool]]) -> list[tuple[int, int]]:
    blocked[1][1] = True
    stack = [(1, 1, 0)]
    while stack:
        x, y, untried = stack[-1]
        if x == rows and y == cols:
            break
        for direction in range(untried, len(DIRECTIONS)):
            dx, dy = DIRECTIONS[direction]
            if not blocked[x + dx][y + dy]:
                blocked[x + dx][y + dy] = True
                stack[-1] = (x, y, direction + 1)
                stack.append((x + dx, y + dy, 0))
                break
        else:
            stack.pop()
    return [(x, y) for x, y, _ in stack]


def main() -> None:
    path = find_path(*read_maze())
    print("\n".join(f"({x},{y})" for x, y in path) if path else -1)


if __name__ == "__main__":
    main()
