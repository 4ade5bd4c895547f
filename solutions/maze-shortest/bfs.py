"""Breadth-first search with a queue.

Cells leave the queue in order of distance from the entrance, so each is first reached by a
shortest path. Every cell remembers the step that reached it, and the path is read backwards from
the exit. Marking a cell as it joins the queue, not as it leaves, keeps the time at O(MN).
"""

from collections import deque

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # right, down, left, up


def read_maze() -> tuple[int, int, list[list[bool]]]:
    """A ring of walls round the maze makes it count from 1 and saves all bounds checks."""
    rows, cols = map(int, input().split())
    blocked = [[True] * (cols + 2) for _ in range(rows + 2)]
    for x in range(1, rows + 1):
        blocked[x][1:-1] = [cell == "1" for cell in input().split()]
    return rows, cols, blocked


def find_path(rows: int, cols: int, blocked: list[list[bool]]) -> list[tuple[int, int]]:
    reached_by = [[(0, 0)] * (cols + 2) for _ in range(rows + 2)]
    blocked[1][1] = True
    queue = deque([(1, 1)])
    while queue:
        x, y = queue.popleft()  # visit: x, y
        if x == rows and y == cols:
            return trace_back(x, y, reached_by)
        for step in DIRECTIONS:
            nx, ny = x + step[0], y + step[1]
            if not blocked[nx][ny]:
                blocked[nx][ny] = True
                reached_by[nx][ny] = step
                queue.append((nx, ny))
    return []


def trace_back(x: int, y: int, reached_by: list[list[tuple[int, int]]]) -> list[tuple[int, int]]:
    path = [(x, y)]
    while (x, y) != (1, 1):
        dx, dy = reached_by[x][y]
        x, y = x - dx, y - dy
        path.append((x, y))
    return path[::-1]


def main() -> None:
    path = find_path(*read_maze())
    print("\n".join(f"({x},{y})" for x, y in path) if path else -1)


if __name__ == "__main__":
    main()
