"""Print a random maze. Usage: generator.py SEED [SIZE], where SIZE is its longer side.

Most mazes have a winding path cleared through them: random walls alone seldom leave one, and
seldom one that needs a step left or up.
"""

import sys
from random import Random

DEFAULT_SIZE = 20
MAX_SIDE = 500

Maze = list[list[str]]


def clear_winding_path(rng: Random, maze: Maze) -> None:
    """Clear the path of a depth-first search in random order that never touches itself."""
    rows, cols = len(maze), len(maze[0])

    def neighbours(x: int, y: int) -> list[tuple[int, int]]:
        around = (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)
        return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols]

    path = [(0, 0)]
    seen = {(0, 0)}
    # Cells are claimed as soon as they are seen, so no later cell of the path can be one of them.
    choices: list[list[tuple[int, int]]] = []
    while path[-1] != (rows - 1, cols - 1):
        if len(choices) < len(path):
            fresh = [cell for cell in neighbours(*path[-1]) if cell not in seen]
            rng.shuffle(fresh)
            seen.update(fresh)
            choices.append(fresh)
        if choices[-1]:
            path.append(choices[-1].pop())
        else:
            path.pop()
            choices.pop()
    for x, y in path:
        maze[x][y] = "0"


def generate(seed: int, size: int = DEFAULT_SIZE) -> str:
    size = max(1, min(size, MAX_SIDE))
    rng = Random(f"{seed} {size}")
    other = rng.choice([size, rng.randint((size + 1) // 2, size), rng.randint(1, size)])
    rows, cols = rng.choice([(size, other), (other, size)])
    winding = rng.random() < 0.7
    density = rng.choice([0.2, 0.4, 0.6, 0.9] if winding else [0.05, 0.2, 0.3, 0.4])
    maze = [["1" if rng.random() < density else "0" for _ in range(cols)] for _ in range(rows)]
    if winding:
        clear_winding_path(rng, maze)
    maze[0][0] = maze[-1][-1] = "0"
    return f"{rows} {cols}\n" + "".join(" ".join(row) + "\n" for row in maze)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: generator.py SEED [SIZE]")
    sys.stdout.write(generate(*map(int, sys.argv[1:])))
