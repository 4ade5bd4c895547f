"""The reference: backtracking that deduces all it can before each guess, as in Sudoku.

Two bitboards hold what is known about the walk: `maybe` has the cells and links (steps between
neighbours) that it may use, and `sure` those that it must use. Rules shrink the one and grow the
other. When they stall, we guess the next link, and then try without it. Each rule holds for every
legal walk and both sides of each guess are tried, so the answer is exact.
"""

import sys

# The grid is drawn at double size, so that links have bits of their own:    o - o   o cell
# cell (row, column) is bit 2 * row * ROW + 2 * column. Spare columns on     | # |   - | link
# the right keep a shift from wrapping into the next row.                    o - o   # square
ROW = 16
CELLS = sum(0x1555 << 2 * row * ROW for row in range(7))
BLACK = sum((0x0444 if row % 2 else 0x1111) << 2 * row * ROW for row in range(7))
WHITE = CELLS ^ BLACK
SQUARES = CELLS << ROW + 1

# A guess was costly if this many positions failed under it. Affects only the speed.
COSTLY = 4

Knowledge = tuple[int, int]  # (maybe, sure)
Position = tuple[int, int, int]  # (both ends, the cells that may be used, steps)


def around(bits: int) -> int:
    return bits << 1 | bits >> 1 | bits << ROW | bits >> ROW


def at_least(a: int, b: int, c: int, d: int) -> tuple[int, int, int]:
    """The bits that are set in at least one, two and three of the four boards."""
    a_or_b, a_and_b, c_or_d, c_and_d = a | b, a & b, c | d, c & d
    return a_or_b | c_or_d, a_and_b | c_and_d | a_or_b & c_or_d, a_and_b & c_or_d | c_and_d & a_or_b


def flood(seen: int, board: int) -> int:
    # The hottest loop, so `around` is written out.
    while (wider := seen | (seen << 1 | seen >> 1 | seen << ROW | seen >> ROW) & board) != seen:
        seen = wider
    return seen


def apply_local_rules(maybe: int, sure: int, dog: int, door: int, steps: int) -> "Knowledge | None":
    """Count each cell's links and each colour's cells until nothing changes. None if no walk."""
    ends = dog | door
    own, other = (BLACK, WHITE) if dog & BLACK else (WHITE, BLACK)
    quotas = (own, steps // 2 + 1), (other, (steps + 1) // 2)
    while True:
        before = maybe, sure

        # A cell on the walk has exactly two links, and an end has exactly one.
        one, two, three = at_least(maybe << 1, maybe >> 1, maybe << ROW, maybe >> ROW)
        cells = maybe & CELLS & (two | one & ends)
        has_choice = three | two & ends
        one, two, three = at_least(sure << 1, sure >> 1, sure << ROW, sure >> ROW)
        if three & CELLS or two & ends:
            return None
        sure |= one & CELLS
        # A full cell takes no more links, and a fourth side would close a square into a loop.
        closed = two & CELLS | one & ends | three & SQUARES

        # Colours alternate along the walk, which fixes how many cells of each it has.
        for colour, quota in quotas:
            most, fewest = (cells & colour).bit_count(), (sure & colour).bit_count()
            if not fewest <= quota <= most:
                return None
            if most == quota:
                sure |= cells & colour
            elif fewest == quota:
                cells &= sure | ~colour

        links = maybe & (cells << 1 & cells >> 1 | cells << ROW & cells >> ROW)
        maybe = cells | links & (sure | ~around(closed))
        sure |= around(sure & CELLS & ~has_choice) & maybe
        if sure & ~maybe:
            return None
        if (maybe, sure) == before:
            return before


def without_pockets(maybe: int, ends: int) -> int:
    """Drop each region that hangs on one cell: a walk that went in could not come out."""
    west, east, north, south = maybe << 1, maybe >> 1, maybe << ROW, maybe >> ROW
    forks = CELLS & (at_least(west, east, north, south)[2] | ends)
    # A whole square is a way round its corner cell. So a cell can only split the board if two of
    # its links have a broken square next to them, clockwise.
    whole = west & east & north & south
    _, two_gaps, _ = at_least(
        west & ~(whole << ROW + 1),
        north & ~(whole << ROW - 1),
        east & ~(whole >> ROW + 1),
        south & ~(whole >> ROW - 1),
    )
    suspects = forks & two_gaps
    while suspects:
        cell = suspects & -suspects
        maybe = flood(ends & ~cell, maybe ^ cell) | cell
        suspects &= maybe ^ cell
    return maybe


def deduce(maybe: int, sure: int, dog: int, door: int, steps: int) -> "Knowledge | None":
    """Apply every rule until none adds anything. None if there is no walk."""
    while known := apply_local_rules(maybe, sure, dog, door, steps):
        maybe, sure = known
        reached = dog
        for _ in range(2 * steps):  # A step is two bits long.
            reached |= around(reached) & maybe
            if reached & door:
                break
        else:
            return None
        maybe = without_pockets(flood(reached, maybe), dog | door)
        if maybe == known[0]:
            return known
    return None


def probe(maybe: int, sure: int, dog: int, door: int, steps: int) -> "Knowledge | None":
    """Suppose that the walk skips a cell. If the rules refute that, the cell is sure."""
    known = deduce(maybe, sure, dog, door, steps)
    # Trouble starts where links are scarce, so leave out the cells that have all four.
    untried = CELLS & ~(maybe << 1 & maybe >> 1 & maybe << ROW & maybe >> ROW)
    while known:
        maybe, sure = known
        untried &= maybe & ~sure
        if not untried:
            break
        cell = untried & -untried
        untried ^= cell
        if not deduce(maybe ^ cell, sure, dog, door, steps):
            known = deduce(maybe, sure | cell, dog, door, steps)
    return known


def best_link(maybe: int, sure: int, dog: int) -> int:
    """The link to a sure cell if there is one, with the fewest exits: it is the easiest to lose."""
    moves = []
    for link in (dog << 1, dog >> 1, dog << ROW, dog >> ROW):
        if link & maybe:
            cell = around(link) & maybe ^ dog
            moves.append((not cell & sure, (around(cell) & maybe).bit_count(), link))
    return min(moves)[2]


def search(
    known: "Knowledge | None", dog: int, door: int, steps: int, failed: set[Position]
) -> bool:
    """Whether a walk of exactly `steps` joins dog and door, given what has been deduced."""
    if known is None:
        return False
    maybe, sure = known
    if maybe == sure:
        return True

    # Follow the sure links from both ends. A walk reads the same backwards, so they can swap.
    for _ in range(2):
        while link := around(dog) & sure:
            maybe ^= dog | link
            sure ^= dog | link
            dog = around(link) & maybe
            steps -= 1
        dog, door = door, dog
    position = dog | door, maybe & CELLS, steps
    if position in failed:
        return False

    link = best_link(maybe, sure, dog)
    failed_before = len(failed)
    if search(deduce(maybe, sure | link, dog, door, steps), dog, door, steps, failed):
        return True
    if len(failed) - failed_before < COSTLY:
        known = deduce(maybe ^ link, sure, dog, door, steps)
    else:
        # The obstacle is probably far from the dog: look everywhere, and go on from the other end.
        known = probe(maybe ^ link, sure, dog, door, steps)
        dog, door = door, dog
    if search(known, dog, door, steps, failed):
        return True
    failed.add(position)
    return False


def can_escape(grid: list[str], seconds: int) -> bool:
    boards = dict.fromkeys("SD.X", 0)
    for row, line in enumerate(grid):
        for column, mark in enumerate(line):
            boards[mark] |= 1 << 2 * (row * ROW + column)
    dog, door = boards["S"], boards["D"]
    if ((dog | door) & BLACK).bit_count() % 2 != seconds % 2:
        return False
    cells = dog | door | boards["."]
    links = cells << 1 & cells >> 1 | cells << ROW & cells >> ROW
    return search(deduce(cells | links, dog | door, dog, door, seconds), dog, door, seconds, set())


def main() -> None:
    words = iter(sys.stdin.read().split())
    while rows := int(next(words, "0")):
        _columns, seconds = next(words), int(next(words))
        grid = [next(words) for _ in range(rows)]
        print("YES" if can_escape(grid, seconds) else "NO")


if __name__ == "__main__":
    main()
