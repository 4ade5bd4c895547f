"""Depth-first search with an explicit stack of (x, y, next direction) frames.

The stack is always the path from the entrance to the cell on top, so at the exit it is the
answer. A cell stays marked after it is popped: it led nowhere once and would again. So each cell
is pushed at most once, and the time is O(MN).
"""

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # right, down, left, up


def read_maze() -> tuple[int, int, list[list[bool]]]:
    """A ring of walls round the maze makes it count from 1 and saves all bounds checks."""
    rows, cols = map(int, input().split())
    blocked = [[True] * (cols + 2) for _ in range(rows + 2)]
    for x in range(1, rows + 1):
        blocked[x][1:-1] = [cell == "1" for cell in input().split()]
    return rows, cols, blocked


def find_path(rows: int, cols: int, blocked: list[list[bool]]) -> list[tuple[int, int]]:
    blocked[1][1] = True
    stack = [(1, 1, 0)]  # visit: 1, 1
    while stack:
        x, y, untried = stack[-1]
        if x == rows and y == cols:
            break
        for direction in range(untried, len(DIRECTIONS)):
            dx, dy = DIRECTIONS[direction]
            if not blocked[x + dx][y + dy]:
                blocked[x + dx][y + dy] = True
                stack[-1] = (x, y, direction + 1)
                stack.append((x + dx, y + dy, 0))  # visit: x + dx, y + dy
                break
        else:
            stack.pop()
    return [(x, y) for x, y, _ in stack]


def main() -> None:
    path = find_path(*read_maze())
    print("\n".join(f"({x},{y})" for x, y in path) if path else -1)


if __name__ == "__main__":
    main()
