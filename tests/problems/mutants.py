"""Plausible small mistakes, each an edit of a right solution, and how to tell that one fails."""

from problems.bundled import edited, load, outcome, source

DIRECTIONS = "((0, 1), (1, 0), (0, -1), (-1, 0))"
WRONG_DIRECTIONS = {
    "never_right": (DIRECTIONS, "((1, 0), (0, -1), (-1, 0))"),
    "never_down": (DIRECTIONS, "((0, 1), (0, -1), (-1, 0))"),
    "never_left": (DIRECTIONS, "((0, 1), (1, 0), (-1, 0))"),
    "never_up": (DIRECTIONS, "((0, 1), (1, 0), (0, -1))"),
}
MAZE_SLIPS = WRONG_DIRECTIONS | {
    "diagonal_step": (DIRECTIONS, "((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1))"),
    "sides_swapped": ("rows, cols = map", "cols, rows = map"),
    "printed_column_first": ("({x},{y})", "({y},{x})"),
    "printed_from_zero": ("({x},{y})", "({x - 1},{y - 1})"),
    "exit_is_last_row": ("x == rows and y == cols", "x == rows"),
    "exit_is_last_column": ("x == rows and y == cols", "y == cols"),
    "square_assumed": ("x == rows and y == cols", "x == y == rows"),
    "one_cell_has_no_path": ("if path else -1", "if len(path) > 1 else -1"),
    "silent_without_path": ("if path else -1", 'if path else ""'),
    "array_too_small": ("for _ in range(rows + 2)]\n    for x", "for _ in range(501)]\n    for x"),
    "top_row_open": (
        "    return rows, cols,",
        "    blocked[0][1:-1] = [False] * cols\n    return rows, cols,",
    ),
}
CAN_ESCAPE = 'print("YES" if can_escape(grid, seconds) else "NO")'
FIRST_CALL = "return search(start_row, start_col, seconds)"

EDITS = {
    ("maze", "stack.py"): MAZE_SLIPS
    | {
        "entrance_not_marked": ("    blocked[1][1] = True\n", ""),
        "direction_skipped_on_return": ("direction + 1", "direction + 2"),
        "keeps_heading": ("y + dy, 0))", "y + dy, direction))"),
        "printed_from_exit": ("_ in stack]", "_ in reversed(stack)]"),
        "stack_too_small": ("while stack:", "while 0 < len(stack) < 2000:"),
    },
    ("maze", "recursive.py"): {
        "default_recursion_limit": ("    sys.setrecursionlimit(rows * cols + 1000)\n", ""),
        "low_recursion_limit": ("rows * cols + 1000", "100_000"),
    },
    ("maze-shortest", "bfs.py"): MAZE_SLIPS
    | {
        "queue_used_as_stack": ("queue.popleft()", "queue.pop()"),
        "added_at_the_front": ("queue.append(", "queue.appendleft("),
        "nearest_to_exit_first": (
            "x, y = queue.popleft()",
            "x, y = max(queue, key=sum); queue.remove((x, y))",
        ),
        "printed_from_exit": ("path[::-1]", "path"),
        "exit_left_out": ("path = [(x, y)]", "path = []"),
        "queue_too_small": ("deque([(1, 1)])", "deque([(1, 1)], maxlen=16)"),
    },
    ("hdu1010", "parity.py"): WRONG_DIRECTIONS
    | {
        "early_arrival_counts": ("return left == 0", "return left >= 0"),
        "no_time_to_spare_refused": ("distance > left", "distance >= left"),
        "parity_inverted": ("% 2 == 1", "% 2 == 0"),
        "parity_of_time_alone": ("(left - distance) % 2", "left % 2"),
        "never_unmarked": ("        free[row][col] = True\n", ""),
        "walls_ignored": ('cell != "X"', 'cell != "#"'),
        "door_is_a_wall": ('cell != "X"', 'cell == "."'),
        "door_transposed": ("door_row, door_col = find", "door_col, door_row = find"),
        "start_transposed": ("start_row, start_col = find", "start_col, start_row = find"),
        "sides_swapped": ("rows, cols = len", "cols, rows = len"),
        "first_row_unused": ("0 <= r < rows", "0 < r < rows"),
        "last_column_unused": ("0 <= c < cols", "0 <= c < cols - 1"),
        "wraps_at_the_top": ("0 <= r < rows", "-1 <= r < rows"),
        "wraps_at_the_left": ("0 <= c < cols", "-1 <= c < cols"),
        "one_second_late": (FIRST_CALL, "return search(start_row, start_col, seconds + 1)"),
        "one_second_refused": (FIRST_CALL, "return seconds > 1 and " + FIRST_CALL[7:]),
        "time_capped_by_cells": (
            FIRST_CALL,
            "return search(start_row, start_col, min(seconds, rows * cols - 1))",
        ),
        "lower_case": (CAN_ESCAPE, CAN_ESCAPE.replace("YES", "Yes")),
        # `vars(main)` outlives a case, as a global in C does.
        "kept_found_flag": (
            "if can_escape(grid, seconds) else",
            "if (can_escape(grid, seconds) and vars(main).setdefault(0, 1)) or vars(main) else",
        ),
        "kept_wall_count": (
            FIRST_CALL,
            'main.walls = getattr(main, "walls", 0) + "".join(grid).count("X"); '
            "return rows * cols - main.walls > seconds and " + FIRST_CALL[7:],
        ),
        "kept_marks": (
            "    def search(",
            "    free = vars(main).setdefault((rows, cols), free)\n    def search(",
        ),
        "kept_answer_for_grid": (
            "if can_escape(grid, seconds) else",
            "if vars(main).setdefault(tuple(grid), can_escape(grid, seconds)) else",
        ),
    },
}


def mutants(problem):
    """Sources by name."""
    return {
        name: edited(source(problem, solution), *edit)
        for (owner, solution), edits in EDITS.items()
        if owner == problem
        for name, edit in edits.items()
    }


def is_rejected(problem, program, text, answer):
    output = outcome(program, text)
    if problem == "maze-shortest":
        return load(problem, "checker").check(text, output, answer)[0] != 0
    return output != answer
