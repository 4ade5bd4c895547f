"""One case of the input."""

from typing import NamedTuple

Cell = tuple[int, int]


class Case(NamedTuple):
    grid: tuple[str, ...]
    seconds: int

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def cells(self) -> str:
        return "".join(self.grid)

    @property
    def rank(self) -> tuple[int, ...]:
        """Lower is simpler: fewer cells, then less time, fewer walls, S and D nearer the top."""
        cells = self.cells
        return len(cells), self.seconds, cells.count("X"), cells.index("S") + cells.index("D")

    def find(self, mark: str) -> Cell:
        return divmod(self.cells.index(mark), self.cols)

    def neighbours(self, cell: Cell) -> list[Cell]:
        row, col = cell
        around = (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)
        return [(r, c) for r, c in around if 0 <= r < self.rows and 0 <= c < self.cols]

    def __str__(self) -> str:
        return "\n".join([f"{self.rows} {self.cols} {self.seconds}", *self.grid, ""])


def parse(text: str) -> list[Case]:
    words = iter(text.split())
    cases = []
    while rows := int(next(words, "0")):
        _cols, seconds = next(words), int(next(words))
        cases.append(Case(tuple(next(words) for _ in range(rows)), seconds))
    return cases
