"""Inputs for maze-robot. They are few, since a robot that doesn't flush hangs on every one."""

from .mazes import Picture, drawn, labyrinth, room


def with_ends(picture: Picture, start: tuple[int, int], end: tuple[int, int]) -> Picture:
    grid = [list(row) for row in picture]
    grid[start[0]][start[1]] = "S"
    grid[end[0]][end[1]] = "E"
    return ["".join(row) for row in grid]


def inputs() -> dict[str, str]:
    pictures = {
        "sample": drawn("S.# .## .E#"),
        # Going the wrong way first uses most of the budget; going both ways in turn, far more.
        "corridor": drawn("E.......S....................."),
        # A robot that keeps one hand on the wall circles for ever.
        "exit_in_open_room": with_ends(room(30, 30), (29, 29), (14, 15)),
        "loops": with_ends(labyrinth(29, 29, seed=5, holes=70), (28, 14), (0, 0)),
    }
    return {
        name: f"{len(picture)} {len(picture[0])}\n" + "".join(row + "\n" for row in picture)
        for name, picture in pictures.items()
    }
