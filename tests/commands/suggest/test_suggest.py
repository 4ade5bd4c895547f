"""What `suggest` finds, what it refuses to find, and how it reports that.

Most searches here are small enough to be AC as they are, so that no test waits for a time limit.
"""

import signal

import pytest
from support import assert_refused, needs, wait_until, with_shortcuts

pytestmark = with_shortcuts
SUBSETS = """def count(i, left):
    if i == len(items):
        return int(left == 0)
    calls.append(i)
    return count(i + 1, left) + count(i + 1, left - items[i])
calls = []
target, *items = map(int, input().split())
print(count(0, target))
"""
SUBSET_TESTS = {"6 1 2 3 4 5 6 7 8 9 10": 4, "3 1 2 3": 2, "4 2 2 2": 3}
# Each worker takes one job. The total cost should be least.
ASSIGNMENT = """#include <stdio.h>
int n, best = 1000000, taken[12];
void assign(int worker, int cost) {
    if (worker == n) { if (cost < best) best = cost; return; }
    for (int job = 0; job < n; job++) {
        if (taken[job]) continue;
        taken[job] = 1;
        assign(worker + 1, cost + 1 + 50 * (job != worker));
        taken[job] = 0;
    }
}
int main(void) { scanf("%d", &n); assign(0, 0); printf("%d", best); }
"""
WALK = """def walk(x, y, left):
    global ways
    if left == 0:
        if x == goal_x and y == goal_y:
            ways += 1
        return
    for dx, dy in (0, 1), (1, 0), (0, -1), (-1, 0):
        walk(x + dx, y + dy, left - 1)
ways = 0
goal_x, goal_y, steps = map(int, input().split())
walk(0, 0, steps)
print(ways)
"""
SMALL_WALKS = {"1 1 2": 2, "1 0 3": 9, "2 1 3": 3, "0 2 4": 16}
# Each line of the input is a case: the ways up a staircase, in steps of 1 and of another size.
STAIRS = {
    "a.py": """import sys
def ways(left):
    if left < 0:
        return 0
    return 1 if left == 0 else ways(left - 1) + ways(left - stride)
for line in sys.stdin:
    stairs, stride = map(int, line.split())
    print(ways(stairs))
""",
    "a.c": """#include <stdio.h>
int stairs, stride;
int ways(int left) {
    if (left < 0) return 0;
    return left == 0 ? 1 : ways(left - 1) + ways(left - stride);
}
int main(void) { while (scanf("%d %d", &stairs, &stride) == 2) printf("%d\\n", ways(stairs)); }
""",
}
STAIRS["a.cpp"] = STAIRS["a.c"]
# Calls with equal arguments repeat, but their results depend on the marks.
PATHS = """def paths(row, col):
    if not (0 <= row < n and 0 <= col < n) or (row, col) in seen:
        return 0
    if row == col == n - 1:
        return 1
    seen.add((row, col))
    total = paths(row + 1, col) + paths(row, col + 1) + paths(row - 1, col) + paths(row, col - 1)
    seen.remove((row, col))
    return total
n = int(input())
seen = set()
print(paths(0, 0))
"""


def generator_of_items(lowest):
    return f"""import random, sys
random.seed(sys.argv[1])
print(random.randint(1, 6), *(random.randint({lowest}, 6) for _ in range(5)))
"""


@pytest.fixture
def suggest(judge):
    def suggest(source, answers, *flags, name="a.py"):
        judge.write({name: source})
        for number, (input, answer) in enumerate(answers.items(), 1):
            judge.write({f"t/{number}.in": f"{input}\n", f"t/{number}.out": f"{answer}\n"})
        outcome = judge("suggest", name, "--tests", "t", "--seconds", 0.001, *flags)
        assert (judge.folder / name).read_text() == source
        return outcome

    return suggest


def codes(result):
    return [suggestion["code"] for suggestion in result["suggestions"]]


def test_a_slow_search_goes_to_ac_and_the_copy_is_accepted(judge, suggest):
    slow = {"6 " + " ".join(map(str, range(1, 41))): 4}
    endless = SUBSETS.replace("calls.append(i)", "calls[:] = [i]")
    outcome = suggest(endless, SUBSET_TESTS | slow, "--time-limit", 0.3, "--emit", "faster.py")
    assert outcome.code == 0
    assert "+ if left < 0: return 0" in outcome.words
    assert "feasibility pruning" in outcome.words
    assert "That is thin evidence; --generator gives more." in outcome.words
    assert outcome.words.endswith("With this change, a.py goes from TLE to AC.")
    assert judge("submit", "faster.py", "--tests", "t").code == 0


@needs("gcc")
def test_a_call_that_is_no_better_than_the_best(suggest):
    result = suggest(ASSIGNMENT, {"3": 3, "8": 8}, "--json", name="a.c").json
    assert codes(result) == ["if (cost >= best) return;"]
    [rule] = result["suggestions"]
    assert (rule["line"], rule["nodes_before"], rule["nodes_after"]) == (4, 109601, 37)


@pytest.mark.parametrize(
    ("large", "code"),
    [
        ({"0 1 8": 0}, "if (left + x + y + goal_x + goal_y) % 2 != 0: return"),
        ({"4 4 8": 70}, "if abs(x - goal_x) + abs(y - goal_y) > left: return"),
    ],
)
def test_parity_and_distance(suggest, large, code):
    assert codes(suggest(WALK, SMALL_WALKS | large, "--json").json) == [code]


def test_too_little_left(suggest):
    tests = {"54 1 2 3 4 5 6 7 8 9 10": 1, "3 1 2 3": 2, "4 2 2 2": 3}
    assert codes(suggest(SUBSETS, tests, "--json").json) == ["if left > sum(items[i:]): return 0"]


def test_a_rule_is_checked_on_fresh_inputs(judge, suggest):
    judge.write({"gen.py": generator_of_items(lowest=1)})
    result = suggest(SUBSETS, SUBSET_TESTS, "--generator", "gen.py", "--json").json
    assert codes(result) == ["if left < 0: return 0"]
    assert result["tests"] == 3
    assert result["generated"] > 10


def test_a_rule_that_only_the_tests_support_is_not_offered(judge, suggest):
    judge.write({"gen.py": generator_of_items(lowest=-6)})
    result = suggest(SUBSETS, SUBSET_TESTS, "--generator", "gen.py", "--json").json
    assert (codes(result), result["source"]) == ([], None)


def test_the_place_of_a_new_line_is_shown_by_code_and_not_by_a_blank_line(suggest):
    source = STAIRS["a.py"].replace("import sys\n", "import sys\n\n\n")
    lines = suggest(source, {"15 2\n15 3": "987\n189"}).out.splitlines()
    first_addition = next(index for index, line in enumerate(lines) if line.startswith("   + "))
    assert lines[first_addition - 1] == " 1   import sys"


@pytest.mark.parametrize(
    "name",
    ["a.py", pytest.param("a.c", marks=needs("gcc")), pytest.param("a.cpp", marks=needs("g++"))],
)
def test_a_memo_is_emptied_between_cases(suggest, name):
    result = suggest(STAIRS[name], {"15 2\n15 3": "987\n189"}, "--json", name=name).json
    [memo] = result["suggestions"]
    assert (memo["kind"], result["verdict_after"]) == ("memo", "AC")
    assert memo["nodes_after"] == 62


@pytest.mark.parametrize(
    ("update", "kinds"),
    [
        ("table[n] = ways(n - 1) + ways(n - 2)", ["memo"]),
        # This one adds to what an earlier call has left there.
        ("table[n] |= ways(n - 1) + ways(n - 2)", []),
    ],
)
def test_a_table_that_is_filled_and_never_looked_at(suggest, update, kinds):
    source = f"""def ways(n):
    if n < 2: return 1
    {update}
    return table[n]
table = [0] * 99
print(ways(int(input())))
"""
    result = suggest(source, {"12": 233}, "--json").json
    assert [suggestion["kind"] for suggestion in result["suggestions"]] == kinds


def test_a_rule_may_use_a_name_that_is_declared_global_further_down(suggest):
    source = """def choose(left, cost):
    if left == 0:
        global best
        if cost < best: best = cost
        return
    for price in 1, 20:
        choose(left - 1, cost + price)
best = 999
choose(int(input()), 0)
print(best)
"""
    assert codes(suggest(source, {"9": 9, "2": 2}, "--json").json) == ["if cost >= best: return"]


def test_a_search_with_marks_gets_no_memo(suggest):
    result = suggest(PATHS, {"2": 2, "4": 184}, "--json").json
    assert codes(result) == []
    assert "AC already" in result["conclusion"]


def test_with_no_rule_it_says_what_it_saw(judge, suggest):
    outcome = suggest(PATHS, {"2": 2, "7": 575780564}, "--time-limit", 0.1, "--emit", "b.py")
    assert outcome.code == 1
    assert "% led to no answer" in outcome.words
    assert "It needs more than 3 times the limit for test 2" in outcome.words
    assert "No rule was found" in outcome.words
    assert not (judge.folder / "b.py").exists()


def test_a_wrong_solution_is_sent_to_be_mended(suggest):
    outcome = suggest(SUBSETS, {"3 1 2 3": 5})
    assert outcome.code == 1
    assert "a.py gets WA on test 1. Fix that first" in outcome.words


def test_a_program_without_recursion_is_called_that(suggest):
    assert "No function in it was seen to call itself" in suggest("print(1)", {"": 1}).words


@pytest.mark.parametrize("name", ["a.py", "notes.py"])
def test_emit_overwrites_nothing(judge, suggest, name):
    judge.write({"notes.py": "mine"})
    assert_refused(suggest(SUBSETS, SUBSET_TESTS, "--emit", name), name)
    assert (judge.folder / "notes.py").read_text() == "mine"


def test_ctrl_c_shows_what_is_known(judge, tmp_path):
    log = tmp_path / "generated"
    generator = f"import sys\nprint(sys.argv[1], 1, 2)\nopen({str(log)!r}, 'w')\n"
    judge.write({"a.py": SUBSETS, "gen.py": generator, "t/1.in": "3 1 2 3", "t/1.out": "2"})
    flags = ("--tests", "t", "--generator", "gen.py", "--seconds", 100, "--json")
    process = judge.start("suggest", "a.py", *flags)
    wait_until(log.exists)
    process.send_signal(signal.SIGINT)
    outcome = judge.finish(process)
    assert outcome.code == 130
    assert (outcome.json["interrupted"], outcome.json["verdict"]) == (True, "AC")
