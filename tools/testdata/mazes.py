"""Inputs for maze and maze-shortest. A picture has `#` for a wall and `.` for a free cell."""

from random import Random

from . import ROOT

# Kept in testdata/maze with answers from another source; maze-shortest borrows the inputs.
FIXED = ("sample", "one_cell", "no_path", "needs_left_and_up", "random_30x40")

Picture = list[str]


def as_input(picture: Picture) -> str:
    rows = (" ".join("1" if cell == "#" else "0" for cell in row) + "\n" for row in picture)
    return f"{len(picture)} {len(picture[0])}\n" + "".join(rows)


def room(rows: int, cols: int) -> Picture:
    return ["." * cols] * rows


def sealed_room(rows: int, cols: int) -> Picture:
    """The exit is walled in, so a search must cover all the rest."""
    return [*room(rows - 2, cols), "." * (cols - 1) + "#", "." * (cols - 2) + "#."]


def snake(rows: int, cols: int) -> Picture:
    turns = ["." * cols, "#" * (cols - 1) + ".", "." * cols, "." + "#" * (cols - 1)]
    return [turns[row % 4] for row in range(rows)]


def labyrinth(rows: int, cols: int, seed: int, holes: int = 0) -> Picture:
    """Winding corridors with both corners free. There are no loops but those that holes make."""
    rng = Random(seed)
    grid = [["#"] * cols for _ in range(rows)]
    grid[0][0] = "."
    stack = [(0, 0)]
    while stack:
        x, y = stack[-1]
        around = (x, y + 2), (x + 2, y), (x, y - 2), (x - 2, y)
        fresh = [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "#"]
        if fresh:
            r, c = rng.choice(fresh)
            grid[r][c] = grid[(x + r) // 2][(y + c) // 2] = "."
            stack.append((r, c))
        else:
            stack.pop()
    # With even sides the corridors stop one short of the exit.
    grid[-1][-1] = grid[-1][(cols - 1) // 2 * 2] = "."
    for _ in range(holes):
        grid[rng.randrange(rows)][rng.randrange(cols)] = "."
    return ["".join(row) for row in grid]


def drawn(rows: str) -> Picture:
    return rows.split()


def common_pictures() -> dict[str, Picture]:
    return {
        "one_row": room(1, 500),
        "one_column": room(500, 1),
        "entrance_walled_in": drawn(".#. #.. ..."),
        "dead_end_at_entrance": drawn("...# .### ...."),
        "no_wrapping_round": drawn("..#. ..#. ###. ..#."),
        "snake": snake(61, 90),
        "largest_no_path": sealed_room(500, 500),
    }


def depth_first_inputs() -> dict[str, str]:
    pictures = common_pictures() | {
        "open_room": room(6, 9),
        # In each, both ways out of one fork lead to the exit.
        "down_before_left": drawn("...# ##.# ...# .#.# ...."),
        "left_before_up": drawn(
            ".#....... .#.#####. .#.#...#. .#.#.#.#. .#...#.#. .###.#.#. .....#..."
        ),
        "right_before_up": drawn(".#... .#.#. ..... ####."),
        "largest_labyrinth": labyrinth(500, 500, seed=1),
        "timing/sealed_3x11": sealed_room(3, 11),
        "timing/sealed_4x8": sealed_room(4, 8),
        "timing/sealed_5x6": sealed_room(5, 6),
    }
    return {name: as_input(picture) for name, picture in pictures.items()}


def shortest_inputs() -> dict[str, str]:
    pictures = common_pictures() | {
        "many_shortest_paths": room(30, 40),
        "tempting_dead_end": drawn("....... .#####. .#...#. .#.#... .#.#### ......."),
        "loops_wide": labyrinth(21, 61, seed=2, holes=60),
        "loops_tall": labyrinth(61, 21, seed=3, holes=60),
        "largest_with_loops": labyrinth(500, 500, seed=4, holes=5000),
    }
    borrowed = {name: (ROOT / "testdata/maze" / f"{name}.in").read_text() for name in FIXED}
    return borrowed | {name: as_input(picture) for name, picture in pictures.items()}
