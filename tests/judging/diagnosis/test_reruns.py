"""The diagnoses that run the failed test once more."""

import pytest
from support import DATA, needs, needs_isolation, with_shortcuts

import judge as api
from judge.judging.diagnosis import reruns

gcc = needs("gcc", "g++", "addr2line", "nm")
# A time-out takes its limit twice. Most diagnoses need only a few samples from the second run.
FEW_SAMPLES = ("--time-limit", 0.2)
MANY_SAMPLES = ("--time-limit", 0.4)
CRASH_LIMITS = ("--memory-limit", 64, "--time-limit", 5)
# With this standard, the headers of C++ compile in a fraction of the time.
OLD_CPP = ("--std", "c++98")
C = "#include <stdio.h>\n#include <unistd.h>\nint n, total; int main(void) {\n%s\n}\n"
CPP = "#include <%s>\n\nint n; int main() {\n%s\n}\n"
PYTHON = "import sys, time\nn = 20\n\n%s\n"
HALVING = "low, high = 0, 9\nwhile low < high:\n    low = (low + high) // 2"
# What it prints is wrong, but takes no time.
SEARCH_IN_A_THREAD = """import threading; print("debug " * 99)
def f(n): return n and f(n - 1) + f(n - 1)
threading.Thread(target=f, args=[60]).start()"""
COSTLY_SEARCH = """def f(n):
    sorted(range(20000), key=str)
    return n and f(n - 1) + f(n - 1)
f(60)"""
SEARCH_THAT_COPIES = """from copy import deepcopy
def f(n, board):
    board = deepcopy(board)
    return n and f(n - 1, board) + f(n - 1, board)
f(60, [[0] * 4, [0] * 4])"""
ENDLESS_ZEROS = """from itertools import repeat
total = 0
for item in repeat(0, 10**10):
    total += item"""
WRONG_COUNTER = """scanf("%d", &n);
for (int i = 0; i < n; i++)
for (int j = 0; j < n; i++) total = 1;"""
# Python stops for a sample only after a call, and the first call here is on the line after.
LONG_LOOK_UP = """numbers, missing = tuple(range(10**5)), []
while len(missing) >= 0:
    if -1 not in numbers:
        missing.append(1)"""
# The array is larger than the limit, but it is not used, and so takes no memory.
GROWING_HEAP = """static volatile char big[1 << 29]; while (n++ < 1 << 18)
*(volatile char *)__builtin_calloc(1000, 1) = 1;"""
GROWING_LIST = """todo = []
for n in range(10**7):
    square = n * n
    todo.append((n, square))"""


def in_c(body, *rest):
    return pytest.param("a.c", C % body, *rest, marks=gcc)


def in_cpp(body, *rest):
    header = "vector" if "vector" in body else "iostream"  # Each takes long to compile.
    return pytest.param("a.cpp", CPP % (header, body), *rest, marks=gcc)


def assert_time_out(result, words, lines):
    diagnosis = result["diagnosis"]
    assert result["verdict"] in ("TLE", "OLE")
    assert words in diagnosis["message"], diagnosis
    assert diagnosis["line"] in lines, diagnosis


def assert_crash(result, words, line):
    diagnosis = result["diagnosis"]
    assert words in diagnosis["message"], result
    assert diagnosis["line"] == line, result
    assert "index out of range" not in result.get("hint", "")


@pytest.mark.parametrize(
    ("name", "source", "words", "lines"),
    [
        in_c('while (scanf("%d", &n)) total += n;', "after the end of the input", [4]),
        in_c('while (scanf("%d", &n))\nprintf("%d\\n", n);', "after the end of the input", [4]),
        in_cpp("for (std::cin >> n; n;)\nstd::cin >> n;", "after the end of the input", [5]),
        (
            "a.py",
            PYTHON % "while sys.stdin.readline() != '0\\n':\n n += 1",
            "after the end",
            [4, 5],
        ),
        in_c('scanf("%d", &n);\nwhile (n > 0)\ntotal++;', "never ends", [5]),
        ("a.py", PYTHON % "steps = 0\nwhile n > 0:\n steps += 1", "never ends", [5]),
        in_c("n++;\nsleep(9);", "waiting", [5]),
        # It has met the end of the input, but only once.
        in_c('while (getchar() > 0);\nwhile (++n)\nputs("here");', "mostly on this line", [6]),
        in_c(
            "for (n = 113383; n != 1; total++)\nn = n % 2 ? 3 * n + 1 : n / 2;\nreturn total;",
            "overflows",
            [5],
        ),
    ],
)
def test_the_kinds_of_time_out_are_told_apart(submit, name, source, words, lines):
    result = submit(name, source, *FEW_SAMPLES, *OLD_CPP, "--output-limit", 4)
    assert_time_out(result, words, lines)


# It takes many samples to tell whether values repeat, and Python's start must be a small share.
@pytest.mark.parametrize(
    ("name", "source", "words", "lines"),
    [
        in_c('scanf("%d", &n);\nwhile (total < n) total = (total + n) / 2;', "same values", [5]),
        ("a.py", PYTHON % HALVING, "same values", [5]),
        ("a.py", PYTHON % "time.sleep(9)", "waiting", [4]),
        ("a.py", SEARCH_IN_A_THREAD, "recursive search in `f`", [2]),
        ("a.py", COSTLY_SEARCH, "The search has made only", [2]),
        ("a.py", SEARCH_THAT_COPIES, "of its time on", [3]),
        ("a.py", ENDLESS_ZEROS, "of its time on", [3, 4]),
        in_c(WRONG_COUNTER, "or one inside it", [5]),
        ("a.py", LONG_LOOK_UP, "of its time on this line", [3]),
        in_c(
            (
                'while (scanf("%d", &n) == 1);\nfor (long i = 1; i < 1L << 50; i++) total += n %'
                " i;\nreturn total;"
            ),
            "of its time on",
            [5],
        ),
    ],
)
def test_the_kinds_of_time_out_that_show_only_in_a_longer_run(submit, name, source, words, lines):
    assert_time_out(submit(name, source, *MANY_SAMPLES), words, lines)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", PYTHON % "for n in range(10**8):\n print(n, flush=True)"),
        in_cpp("for (; n < 1e9; n++)\nstd::cout << n << std::endl;"),
    ],
)
def test_time_spent_on_output(judge, name, source):
    judge.write({name: source, "1.in": "", "1.out": "0\n" * 2_000_000})
    diagnosis = judge("submit", name, *FEW_SAMPLES, *OLD_CPP, "--json").json["diagnosis"]
    assert "input and output" in diagnosis["message"], diagnosis
    assert diagnosis["line"] == 5, diagnosis


@gcc
def test_a_report_that_the_time_limit_cuts_short_still_counts(submit):
    body = "for (n = 113383; n != 1; total++)\nn = n % 2 ? 3 * n + 1 : n / 2;\nreturn total;"
    slow_end_of_report = "void __sanitizer_report_error_summary(const char *text) { sleep(9); }"
    result = submit("a.c", C % body + slow_end_of_report, *FEW_SAMPLES)
    assert_time_out(result, "overflows", [5])


def test_a_loop_that_ends_in_an_if_has_its_own_line(submit):
    source = "input()\nseen = 0\nfor n in range(10**9):\n    if n >= 0:\n        seen += 1"
    assert submit("a.py", source, *FEW_SAMPLES)["diagnosis"]["line"] in (3, 4, 5)


def test_a_search_shows_its_size_its_slow_case_and_the_next_command(judge):
    outcome = judge("submit", "hdu1010", "no_pruning", "--test", "odd_spare_time", *MANY_SAMPLES)
    for words in ("is slow, also when run alone", "Picture", "no_pruning.py:", "in `search`"):
        assert words in outcome.words
    assert "  judge suggest hdu1010 no_pruning --time-limit 0.4\n" in outcome.out
    assert "  judge pruning hdu1010 no_pruning --time-limit 0.4\n" in outcome.out
    assert "was not done. `judge suggest` looks for a way to make it smaller. Look" in outcome.words


@gcc
@pytest.mark.parametrize(
    ("at_the_end", "isolate"),
    [(False, False), pytest.param(True, True, marks=needs_isolation())],
    ids=["prints as it goes", "prints at the end, isolated"],
)
def test_the_slow_case_is_found_among_quick_ones(judge, monkeypatch, at_the_end, isolate):
    # On a busy machine, the search for the case would be given up before its end.
    monkeypatch.setattr(reruns, "_EXTRA_SECONDS_FOR_SLOW_CASE", 30)
    monkeypatch.chdir(judge.folder)
    source = (DATA / "search/bone.cpp").read_text().replace(" || spare % 2 != 0", "")
    if at_the_end:
        source = source.replace('puts(done ? "YES" : "NO");', 'if (rows > 7) puts("");')
    quick, slow = "2 2 1\nSD\n..\n", "7 7 47\nS......\n" + ".......\n" * 5 + "......D\n"
    judge.write({"a.cpp": source, "t/1.in": f"{quick * 5}{slow}{quick * 3}0 0 0\n"})
    judge.write({"t/1.out": "YES\n" * 5 + "NO\n" + "YES\n" * 3})
    result = api.submit("hdu1010", "a.cpp", tests="t", time_limit=0.2, std="c++98", isolate=isolate)
    assert result.diagnosis.function == "walk"
    assert result.diagnosis.case == 6
    assert result.failing_case.input.startswith(slow)


@pytest.mark.parametrize(
    ("name", "source", "words", "line"),
    [
        in_c(
            'static int seen[9]; scanf("%d", &n);\nseen[n * 90000000] = 1;\nreturn seen[total];',
            "The index 1800000000 is out of bounds",
            5,
        ),
        in_c('scanf("%d", &n);\nreturn n / total;', "division by zero", 5),
        in_cpp("n = 20;\nreturn std::vector<char>(1L * n << 50)[n];", "more memory", 5),
        pytest.param(
            *("a.c", "int a[1000000][100000];\nint main(void) { return a[999999][9] + 1; }"),
            *("`a` takes 372.5 GiB", 1),
            marks=gcc,
        ),
        in_cpp("static int a[1000000][100000];\nstd::cin >> a[0][0];", "over 2 GiB", None),
        pytest.param(
            *(
                "a.c",
                "int open, write, backtrace, *p;\nint main(void) { return *p; }",
                "pointer",
                2,
            ),
            marks=gcc,
        ),
        in_c(
            "static volatile char a[1 << 29];\nwhile (n < 1 << 29) a[n += 999] = 1;", "512 MiB", 4
        ),
        in_c(
            "volatile char a[1 << 28];\nfor (n = 1 << 28; n--;) a[n] = 1;", "inside a function", 4
        ),
        in_c('puts("a");\nreturn 99 / n;', "printed 1 line by then, but a crash loses", 5),
        in_c(f"{GROWING_HEAP}\nreturn big[total];", "asks for the most memory", 5),
        ("a.py", GROWING_LIST, "`todo` holds more memory", 4),
        ("a.py", "def f(n):\n    return f(n - 1) if n else 42\nprint(f(5000))", "does end", 2),
        ("a.py", "def f(n):\n    return f(n + 1)\nprint(f(5000))", "endless", 2),
    ],
)
def test_a_crash_has_its_line_and_its_cause(submit, name, source, words, line):
    assert_crash(submit(name, source, *CRASH_LIMITS, *OLD_CPP), words, line)


@gcc
def test_a_crash_in_the_library_of_the_default_standard_has_its_line(submit):
    source = CPP % ("vector", "std::vector<int> v;\nreturn v.at(n);")
    result = submit("a.cpp", source, *CRASH_LIMITS)
    assert_crash(result, "uncaught exception", 5)
    assert result["diagnosis"]["function"] == "main"


@needs("javac")
def test_a_java_exception_has_its_line_and_needs_no_advice(submit):
    source = "class A { public static void main(String[] a) {\na[1] = null; } }"
    result = submit("A.java", source, *CRASH_LIMITS)
    assert "ArrayIndexOutOfBoundsException" in result["detail"], result
    assert result["diagnosis"]["line"] == 2, result
    assert result["diagnosis"]["message"] is None, result
    assert result["hint"] == "", result


def test_an_accepted_solution_is_run_once_and_has_no_diagnosis(judge, submit):
    result = submit("a.py", f"open({str(judge.folder / 'runs')!r}, 'a').write('x')\nprint(42)")
    assert result["diagnosis"] is None
    assert (judge.folder / "runs").read_text() == "x"


def test_the_verdict_is_shown_before_anything_runs_again(judge):
    # The second run waits for a file that is made only once the verdict has been read.
    ran, seen = (str(judge.folder / name) for name in ("ran", "seen"))
    source = f"""import os, time
input()
for _ in range(1000):
    if os.path.exists({ran!r}) and not os.path.exists({seen!r}):
        time.sleep(0.01)
open({ran!r}, "a").write(str(os.path.exists({seen!r})))
print(7)"""
    judge.write({"a.py": source, "1.in": "1", "1.out": "2"})
    process = judge.start("submit", "a.py", "--time-limit", 10)
    while b"WA" not in (line := process.stdout.readline()):
        assert line
    (judge.folder / "seen").touch()
    assert judge.finish(process).code == 1
    assert (judge.folder / "ran").read_text() == "FalseTrue"


@with_shortcuts
def test_a_recursion_that_meets_a_fixed_limit_is_not_called_endless(submit):
    # This is how the C code of `lru_cache` behaves in Python 3.12.
    source = """import functools, types
is_in_c = not isinstance(functools.cache(id), types.FunctionType)
def f(n):
    if is_in_c and n > 500:
        raise RecursionError("maximum recursion depth exceeded")
    return f(n + 1) if n < 2000 else 42
print(f(0))"""
    message = submit("a.py", source, *CRASH_LIMITS)["diagnosis"]["message"]
    assert "does end, but this version of Python limits" in message
