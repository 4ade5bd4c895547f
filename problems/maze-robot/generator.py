"""Print a random maze. Usage: generator.py SEED [SIZE], where SIZE is its longer side.

The free cells grow outwards from the start, so the exit can always be reached.
"""

import sys
from random import Random

DEFAULT_SIZE = 15
MAX_SIDE = 30

Cell = tuple[int, int]


def neighbours(row: int, col: int) -> list[Cell]:
    return [(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]


def generate(seed: int, size: int = DEFAULT_SIZE) -> str:
    size = max(2, min(size, MAX_SIDE))
    rng = Random(f"{seed} {size}")
    other = rng.choice([size, rng.randint(1, size)])
    rows, cols = rng.choice([(size, other), (other, size)])
    loop_chance = rng.choice([0, 0.1, 0.3, 0.8])
    start = rng.randrange(rows), rng.randrange(cols)
    cells = {start: "S"}
    frontier = neighbours(*start)
    while frontier:
        row, col = frontier.pop(rng.randrange(len(frontier)))
        if 0 <= row < rows and 0 <= col < cols and (row, col) not in cells:
            makes_loop = sum(cell in cells for cell in neighbours(row, col)) > 1
            if not makes_loop or rng.random() < loop_chance:
                cells[row, col] = "."
                frontier += neighbours(row, col)
    # Cells that grew late tend to be far from the start.
    cells[rng.choice(list(cells)[len(cells) // 2 :])] = "E"
    lines = ("".join(cells.get((row, col), "#") for col in range(cols)) for row in range(rows))
    return f"{rows} {cols}\n" + "".join(line + "\n" for line in lines)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: generator.py SEED [SIZE]")
    sys.stdout.write(generate(*map(int, sys.argv[1:])))
