"""Splitting, shrinking and drawing."""

import pytest
from problems.bundled import is_legal, load, run, source, stored_test, stored_tests
from problems.mutants import is_rejected, mutants

REFERENCES = {"hdu1010": "parity.py", "maze": "stack.py", "maze-shortest": "bfs.py"}
WRONG = ["shortest_path", "start_walkable", "door_crossed", "cell_count"]
FAULTY = mutants("hdu1010") | {name: source("hdu1010", f"wrong_{name}.py") for name in WRONG}
GARBAGE = [
    "",
    "-1\n",
    "\x1b[2J\x00\ufffd" * 99,
    "(1,1)\n(999999999,-7)\n",
    "(1,1)\n" * 9,
    "YES " * 99,
]

hdu1010 = load("hdu1010", "cases")


def fails(problem, program, text):
    return is_rejected(problem, program, text, run(source(problem, REFERENCES[problem]), text))


def shrunk(problem, program, text):
    shrink = load(problem, "cases").shrink
    while smaller := next((step for step in shrink(text) if fails(problem, program, step)), None):
        text = smaller
    return text


def test_join_undoes_split():
    for test in stored_tests("hdu1010"):
        cases = hdu1010.split(test.text)
        assert len(cases) == len(test.answer.split())
        assert hdu1010.join(cases) == test.text


@pytest.mark.parametrize("problem", REFERENCES)
@pytest.mark.parametrize("seed", range(3))
def test_steps_are_legal_few_and_never_lead_back(problem, seed):
    text = load(problem, "generator").generate(seed, 4 if problem == "hdu1010" else 9)
    shrink = load(problem, "cases").shrink
    seen = {text}
    while steps := list(shrink(text)):
        assert len(set(steps)) == len(steps) < 500
        assert seen.isdisjoint(steps)
        assert all(is_legal(problem, step) for step in steps[seed::9])
        text = steps[len(steps) // (seed + 2)]
        seen.add(text)
    assert len(seen) > 1


@pytest.mark.parametrize("name", FAULTY)
def test_a_failing_input_shrinks_to_twelve_cells(name):
    inputs = (load("hdu1010", "generator").generate(seed, 4) for seed in range(2000))
    text = next(text for text in inputs if fails("hdu1010", FAULTY[name], text))
    cases = hdu1010.split(shrunk("hdu1010", FAULTY[name], text))
    assert len(cases) == (2 if name.startswith("kept_") else 1)
    assert all(len("".join(case.split()[3:])) <= 12 for case in cases)


@pytest.mark.parametrize(
    ("problem", "solution"), [("maze", "wrong_order.py"), ("maze-shortest", "wrong_depth_first.py")]
)
def test_a_failing_maze_shrinks_to_a_few_cells(problem, solution):
    text = shrunk(problem, source(problem, solution), stored_test(problem, "random_30x40").text)
    assert len(text.split()[2:]) <= 16


@pytest.mark.parametrize("problem", REFERENCES)
def test_pictures_fit_whatever_the_output(problem):
    draw = load(problem, "cases").draw
    for test in stored_tests(problem):
        outputs = [test.answer[: len(test.answer) * 3 // 4]]
        if len(test.text) < 10_000:
            outputs += [test.answer, *GARBAGE]
        for output in outputs:
            lines = draw(test.text, output, test.answer).splitlines()
            assert len(lines) <= 24
            assert all(len(line) <= 76 and line.isprintable() for line in lines)


def test_hdu1010_picture_shows_a_walk_for_the_failing_case():
    text = "2 2 2\nSD\n..\n2 3 4\nSXD\n...\n0 0 0\n"
    assert hdu1010.draw(text, "NO\nNO\n", "NO\nYES\n").splitlines() == [
        "Case 2 of 2",
        "2×3 grid, T = 4",
        "",
        "  S↓ X  D",
        "  →  →  ↑",
        "",
        "✗ expected YES, got NO",
        "The arrows lead from S to D in exactly 4 steps.",
    ]


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("2 2 2 SX XD", "cut S off"),
        ("2 3 2 SXD ...", "takes 4 steps"),
        ("2 2 2 SD ..", "odd number"),
        ("2 2 5 SD ..", "needs 6 cells, but only 4"),
        ("2 3 3 SD. X..", "without entering some cell twice"),
    ],
)
def test_hdu1010_picture_says_why_the_answer_is_no(case, reason):
    assert reason in hdu1010.draw(f"{case} 0 0 0", "YES", "NO").splitlines()[-1]


def test_maze_picture_marks_the_first_step_that_differs():
    test = stored_test("maze", "sample")
    output = run(source("maze", "wrong_order.py"), test.text)
    assert load("maze", "cases").draw(test.text, output, test.answer).splitlines()[2:-1] == [
        "  1 2 3 4",
        "1 ↓ . # #",
        "2 ✗ . . .",
        "3 . # # #",
        "4 . . . .",
        "",
        "Line 2: expected (1,2), got (2,1).",
    ]


@pytest.mark.parametrize(
    ("output", "sentence"),
    [
        ("(1,1)\n(1,2)\n", "Line 2: (1,2) is a detour: 7 steps from the exit, up from 6."),
        ("(1,1)\n(2,1)\n(2,0)\n", "Line 3: (2,0) is a wall or outside the maze."),
        ("(1,1)\n(3,1)\n", "Line 2: (3,1) is not next to the cell before."),
        ("(1,1)\nok\n", "Line 2: 'ok' is not a cell."),
        ("(1,1)\n(2,1)\n", "Line 3: the output ends before the exit."),
        ("-1\n", "Line 1: -1 should be (1,1): there is a path."),
    ],
)
def test_maze_shortest_picture_names_the_first_bad_step(output, sentence):
    test = stored_test("maze-shortest", "sample")
    *grid, said, _ = load("maze-shortest", "cases").draw(test.text, output, test.answer).split("\n")
    assert said == sentence
    assert "".join(grid).count("✗") == 1


def test_a_large_maze_is_cropped_round_the_bad_step():
    test = stored_test("maze", "snake")
    steps = test.answer.splitlines(keepends=True)
    picture = load("maze", "cases").draw(test.text, "".join(steps[:1400]), test.answer)
    assert picture.startswith("61×90 maze, rows 23-39")
    assert "✗  ←  ←" in picture
