"""Smaller and simpler mazes."""

from collections.abc import Iterator

MAX_PIECES = 32

Maze = list[list[str]]


def parse(text: str) -> Maze:
    return [line.split() for line in text.strip().splitlines()[1:]]


def shrink(text: str) -> Iterator[str]:
    """Mazes with fewer cells, or else fewer walls, boldest first."""
    seen = set()
    for maze in _candidates(parse(text)):
        maze[0][0] = maze[-1][-1] = "0"
        smaller = f"{len(maze)} {len(maze[0])}\n" + "".join(" ".join(row) + "\n" for row in maze)
        if hash(smaller) not in seen:
            seen.add(hash(smaller))
            yield smaller


def _candidates(maze: Maze) -> Iterator[Maze]:
    rows, cols = len(maze), len(maze[0])
    cuts = [(band, range(0)) for band in _bands(rows) if len(band) < rows]
    cuts += [(range(0), band) for band in _bands(cols) if len(band) < cols]
    cuts.sort(key=lambda cut: -len(cut[0]) * cols - len(cut[1]) * rows)
    # A bend in a path often survives only if a row and a column go together.
    if min(rows, cols) > 1 and rows * cols <= 2 * MAX_PIECES:
        cuts += [(range(x, x + 1), range(y, y + 1)) for x in range(rows) for y in range(cols)]
    for gone_rows, gone_cols in cuts:
        kept = maze[: gone_rows.start] + maze[gone_rows.stop :]
        yield [row[: gone_cols.start] + row[gone_cols.stop :] for row in kept]
    walls = [(x, y) for x in range(rows) for y in range(cols) if maze[x][y] == "1"]
    for band in _bands(len(walls)):
        opened = [row.copy() for row in maze]
        for x, y in walls[band.start : band.stop]:
            opened[x][y] = "0"
        yield opened


def _bands(count: int) -> Iterator[range]:
    """The whole range, then its halves, quarters and so on."""
    width = count
    while width and count <= width * MAX_PIECES:
        yield from (range(at, min(at + width, count)) for at in range(0, count, width))
        width = (width + 1) // 2 if width > 1 else 0
