"""How an input shrinks and is drawn."""

from maze_picture import ARROWS, Cell, Maze, board_of, is_free, lines_of, picture, quote, read_cell
from maze_shrinking import parse, shrink

__all__ = ["board", "draw", "shrink"]


def board(text: str) -> list[str]:
    return board_of(parse(text))


def draw(text: str, output: str, answer: str) -> str:
    """Many paths are right, so the first bad step is the first that none of them takes."""
    maze, got = parse(text), lines_of(output)
    distances = _distances_to_exit(maze)
    if (1, 1) not in distances and got == ["-1"]:
        return picture(maze, got, 1, "")
    last = None
    for index, line in enumerate(got):
        cell = read_cell(line)
        if fault := _fault(maze, distances, last, cell):
            return picture(maze, got, index, f"{quote(got, index)} {fault}")
        last = cell
    arrived = last is not None and distances.get(last) == 0
    return picture(maze, got, len(got), "" if arrived else "the output ends before the exit")


def _fault(maze: Maze, distances: dict[Cell, int], last: Cell | None, cell: Cell | None) -> str:
    if last is None:
        if cell == (1, 1):
            return ""
        return "should be (1,1): there is a path" if (1, 1) in distances else "should be -1"
    if distances.get(last) == 0:
        return "comes after the exit"
    if cell is None:
        return "is not a cell"
    if not is_free(maze, cell):
        return "is a wall or outside the maze"
    if (cell[0] - last[0], cell[1] - last[1]) not in ARROWS:
        return "is not next to the cell before"
    if cell in distances and distances[cell] > distances[last]:
        return f"is a detour: {distances[cell]} steps from the exit, up from {distances[last]}"
    return ""


def _distances_to_exit(maze: Maze) -> dict[Cell, int]:
    queue = [(len(maze), len(maze[0]))]
    distances = {queue[0]: 0}
    for x, y in queue:
        for dx, dy in ARROWS:
            if (cell := (x + dx, y + dy)) not in distances and is_free(maze, cell):
                distances[cell] = distances[x, y] + 1
                queue.append(cell)
    return distances
