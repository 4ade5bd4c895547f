"""Backtracking on bitboards, which gives up as soon as the cells left cannot make the walk.

Dead ends and cells out of reach are dropped, and what remains must hold enough cells of each
chessboard colour. Every rule discards only what no walk can use, so the answer is exact.
"""

import sys

# Cell (row, column) is bit 8 * row + column. Column 7 stays empty, so shifts never wrap.
ROW = 8
BLACK = 0x55AA55AA55AA55


def around(cells: int) -> int:
    return cells << 1 | cells >> 1 | cells << ROW | cells >> ROW


def search(dog: int, door: int, floor: int, steps: int, failed: set[tuple[int, int, int]]) -> bool:
    if steps == 1:
        return bool(around(dog) & door)
    while True:
        cells = floor | dog | door
        left, right, up, down = cells << 1, cells >> 1, cells << ROW, cells >> ROW
        passable = floor & (left & right | up & down | (left | right) & (up | down))
        if passable == floor:
            break
        floor = passable
    reached, wave, distance = 0, around(door) & floor, 1
    while wave:
        if not reached & around(dog):
            distance += 1
        reached |= wave
        wave = around(wave) & floor & ~reached
    own = (reached & (BLACK if dog & BLACK else ~BLACK)).bit_count()
    if distance > steps or own < (steps - 1) // 2 or reached.bit_count() - own < steps // 2:
        return False
    if (dog, reached, steps) in failed:
        return False
    moves = [cell for cell in (dog << 1, dog >> 1, dog << ROW, dog >> ROW) if cell & reached]
    moves.sort(key=lambda cell: (around(cell) & (reached | door)).bit_count())
    if any(search(cell, door, reached ^ cell, steps - 1, failed) for cell in moves):
        return True
    failed.add((dog, reached, steps))
    return False


def can_escape(grid: list[str], seconds: int) -> bool:
    boards = dict.fromkeys("SD.X", 0)
    for row, line in enumerate(grid):
        for column, symbol in enumerate(line):
            boards[symbol] |= 1 << ROW * row + column
    start, door = boards["S"], boards["D"]
    if (bool(start & BLACK) != bool(door & BLACK)) != seconds % 2:
        return False
    return search(start, door, boards["."], seconds, set())


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    while rows := int(next(tokens, "0")):
        _columns, seconds = next(tokens), int(next(tokens))
        grid = [next(tokens) for _ in range(rows)]
        print("YES" if can_escape(grid, seconds) else "NO")


if __name__ == "__main__":
    main()
