"""A picture of one case, with a walk that proves a YES or the reason for a NO."""

from itertools import pairwise

from bone_case import Case, Cell

ARROWS = {(0, 1): "→", (1, 0): "↓", (0, -1): "←", (-1, 0): "↑"}
NODE_BUDGET = 20_000


def picture(case: Case, got: str, expected: str) -> list[str]:
    walk = _find_walk(case) if expected == "YES" else []
    arrows = {here: ARROWS[r - here[0], c - here[1]] for here, (r, c) in pairwise(walk)}
    lines = [f"{case.rows}×{case.cols} grid, T = {case.seconds}", ""]
    for row, line in enumerate(case.grid):
        cells = [_cell(mark, arrows.get((row, col), "")) for col, mark in enumerate(line)]
        lines.append("  " + " ".join(cells).rstrip())
    if got == expected:
        lines += ["", f"The answer is {_quote(got)}."]
    else:
        lines += ["", f"✗ expected {_quote(expected)}, got {_quote(got)}"]
    if walk:
        return [*lines, f"The arrows lead from S to D in exactly {_steps(case.seconds)}."]
    if expected == "NO":
        return [*lines, _why_not(case)]
    return [*lines, "S is the start, D the door, X a wall."]


def _cell(mark: str, arrow: str) -> str:
    return (mark + arrow if mark == "S" else arrow or mark).ljust(2)


def _quote(word: str) -> str:
    if word in ("YES", "NO"):
        return word
    return ascii(word[:20])[:24] if word else "nothing"


def _steps(count: int) -> str:
    return "1 step" if count == 1 else f"{count} steps"


def _distances_to_door(case: Case) -> dict[Cell, int]:
    queue = [case.find("D")]
    distances = {queue[0]: 0}
    for cell in queue:
        for row, col in case.neighbours(cell):
            if case.grid[row][col] != "X" and (row, col) not in distances:
                distances[row, col] = distances[cell] + 1
                queue.append((row, col))
    return distances


def _find_walk(case: Case) -> list[Cell]:
    """A walk of exactly T steps, or none if the budget runs out first."""
    distances = _distances_to_door(case)
    around = {cell: set(case.neighbours(cell)) & distances.keys() for cell in distances}
    stack = [[case.find("S")]] if case.find("S") in distances else []
    for _ in range(NODE_BUDGET):
        if not stack:
            break
        walk = stack.pop()
        left = case.seconds + 1 - len(walk)
        if distances[walk[-1]] == left == 0:
            return walk
        if 0 < distances[walk[-1]] <= left:
            # The cell with the fewest ways on is popped first: long walks must hug the walls.
            used = set(walk)
            options = [(len(around[cell] - used), cell) for cell in around[walk[-1]] - used]
            stack += [[*walk, cell] for _, cell in sorted(options, reverse=True)]
    return []


def _why_not(case: Case) -> str:
    distances = _distances_to_door(case)
    shortest = distances.get(case.find("S"))
    if shortest is None:
        return "Walls (X) cut S off from D."
    if case.seconds < shortest:
        return f"The shortest walk from S to D takes {_steps(shortest)}."
    if (case.seconds - shortest) % 2:
        return f"Every walk from S to D has an {'odd' if shortest % 2 else 'even'} number of steps."
    if case.seconds >= len(distances):
        return f"The walk needs {case.seconds + 1} cells, but only {len(distances)} can be reached."
    return f"No walk of {_steps(case.seconds)} ends at D without entering some cell twice."
