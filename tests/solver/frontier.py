"""Every length of a walk from S to D, by frontier dynamic programming ("plug DP").

This shares no idea with the backtracking solutions, which makes it a fair check on them. It never
follows the dog. It decides the cells in reading order and remembers only how the pieces of the
walk cross the frontier between decided and undecided cells.

A frontier has one plug for each column, plus one for the edge into the current cell from its left.
Pieces cannot cross in the plane, so the two ends of each piece nest like brackets.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

EMPTY = " "
OPEN = "("
CLOSE = ")"
TIED = "*"  # The other end of this piece is S or D.
FINISHED = "finished"


def feasible_lengths(grid: Sequence[str]) -> set[int]:
    """Every T for which the answer on this grid is YES."""
    width = len(grid[0])
    # Bit n of a value is set if the frontier can be reached with n cells on the walk.
    counts = {EMPTY * (width + 1): 1}
    finished = 0
    for line in grid:
        for column, symbol in enumerate(line):
            following: defaultdict[str, int] = defaultdict(int)
            for frontier, bits in counts.items():
                for successor, cells_used in _successors(frontier, column, symbol):
                    following[successor] |= bits << cells_used
            finished |= following.pop(FINISHED, 0)
            counts = following
        # No piece may leave by the right border, and none enters the next row from the left.
        counts = {EMPTY + plugs[:-1]: bits for plugs, bits in counts.items() if plugs[-1] == EMPTY}
    return {cells - 1 for cells in range(finished.bit_length()) if finished >> cells & 1}


@cache
def _successors(frontier: str, column: int, symbol: str) -> list[tuple[str, int]]:
    """The frontiers after one more cell, each with 1 if the walk uses that cell and 0 if not."""
    entering = [index for index in (column, column + 1) if frontier[index] != EMPTY]
    plugs = list(frontier)

    def leaving(down: str, right: str) -> str:
        return "".join([*plugs[:column], down, right, *plugs[column + 2 :]])

    if symbol == "X":
        return [] if entering else [(frontier, 0)]
    if len(entering) == (0 if symbol in "SD" else 1):
        plug = frontier[entering[0]] if entering else TIED
        return [(leaving(plug, EMPTY), 1), (leaving(EMPTY, plug), 1)]
    if not entering:
        return [(frontier, 0), (leaving(OPEN, CLOSE), 1)]
    if symbol in "SD" and len(entering) == 2:
        return []

    # Two pieces meet here, or one ends in S or D. Their far ends become the ends of one piece.
    far_ends = sorted(_partner(frontier, index) for index in entering if frontier[index] != TIED)
    if far_ends == entering:
        return []  # They were the same piece: a loop.
    if not far_ends:
        return [] if leaving(EMPTY, EMPTY).strip() else [(FINISHED, 1)]
    if len(far_ends) == 1:
        plugs[far_ends[0]] = TIED
    else:
        plugs[far_ends[0]], plugs[far_ends[1]] = OPEN, CLOSE
    return [(leaving(EMPTY, EMPTY), 1)]


def _partner(frontier: str, index: int) -> int:
    """The position of the bracket that matches the one at `index`."""
    direction = 1 if frontier[index] == OPEN else -1
    depth = direction
    while depth:
        index += direction
        depth += (frontier[index] == OPEN) - (frontier[index] == CLOSE)
    return index
