"""--count, through the command line."""

import pytest
from support import needs, needs_isolation, with_shortcuts

pytestmark = with_shortcuts
TESTS = {"tests/1.in": "10\n", "tests/1.out": "55\n"}
FIB_CALLS = 177
FIB = """
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
"""
PLAIN = FIB + "print(fib(int(input())))\n"
FIB_C = "int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
MAIN_C = 'int main() { int n; scanf("%d", &n); printf("%d\\n", fib(n)); return 0; }\n'


def count(judge, files, *flags):
    judge.write(TESTS | files)
    names = [name for name in files if not name.startswith("helper")]
    outcome = judge("compare", *names, "--count", "--seconds", 0.001, "--json", *flags)
    assert outcome.code == 0, outcome
    return outcome.json


def calls(document):
    return [(entry["calls"], entry["calls_capped"]) for entry in document["solutions"]]


def test_python_counts_only_calls_of_its_own_functions(judge):
    extras = '''
import heapq, statistics
def numbers():
    """Counted once."""
    yield from range(5)
class Box:
    def __init__(self):
        self.items = [n for n in numbers()] + list(n for n in range(9))
assert numbers.__doc__ == "Counted once." and __name__ == "__main__"
statistics.median(sorted(Box().items[:3], key=lambda n: -n))
'''
    files = {
        "plain.py": PLAIN,
        "extras.py": extras + PLAIN,
        "imports.py": "from helper import fib\nprint(fib(int(input())))\n",
        "helper.py": FIB,
        "abrupt.py": PLAIN + "import os, sys\nsys.stdout.flush()\nos._exit(0)\n",
        "threaded.py": FIB + "import threading\n"
        "threading.Thread(target=lambda: print(fib(int(input())))).start()\n",
    }
    expected = [FIB_CALLS + more for more in (0, 5, 0, 0, 1)]
    assert calls(count(judge, files)) == [(number, False) for number in expected]


@pytest.mark.parametrize(("cap", "capped"), [(FIB_CALLS, False), (FIB_CALLS - 1, True)])
def test_the_cap_is_on_calls_and_cannot_be_caught(judge, cap, capped):
    catching = FIB + "try:\n    print(fib(10))\nexcept BaseException:\n    fib(10)\n"
    document = count(judge, {"a.py": catching}, "--max-calls", cap)
    assert calls(document) == [(cap, capped)]
    assert any("--max-calls" in note for note in document["notes"]) == capped


@needs("gcc", "g++")
def test_c_and_cpp_leave_out_the_library_and_static_initialisers(judge):
    library = "#include <cstdio>\n#include <vector>\nstd::vector<int> v(9);\n"
    files = {
        "a.c": "#include <stdio.h>\n" + FIB_C + MAIN_C,
        "b.cpp": library + FIB_C + MAIN_C.replace("int n;", "int n; v.push_back(1);"),
        "c.c": "#include <stdio.h>\n" + FIB_C + MAIN_C.replace("return", "fib(n); return"),
    }
    with_main = (FIB_CALLS + 1, False)
    # With an old standard, <vector> compiles in a fraction of the time.
    document = count(judge, files, "--max-calls", 200, "--std", "c++98")
    assert calls(document) == [with_main, with_main, (200, True)]


@needs("g++", "javac")
def test_nodes_are_the_recursive_calls_whatever_the_helpers(judge):
    helper = "int less(int n, int by) { return n - by; }\n"
    fib = FIB_C.replace("n - 1", "less(n, 1)")
    main = "public static void main(String[] a) { System.out.println(fib(10)); }"
    files = {
        "a.cpp": f"#include <cstdio>\nconstexpr {helper}static_assert(less(2, 1));{fib}{MAIN_C}",
        "a.java": f"package p; class A {{ static {helper} static {fib} {main} }}",
    }
    for entry in count(judge, files)["solutions"]:
        functions = {"fib": FIB_CALLS, "less": FIB_CALLS // 2, "main": 1}
        assert (entry["nodes"], entry["functions"]) == (FIB_CALLS, functions)


def test_other_languages_get_a_note(judge):
    document = count(judge, {"a.py": PLAIN, "script": "#!/bin/sh\necho 55\n"})
    assert calls(document) == [(FIB_CALLS, False), (None, False)]
    assert any(note.startswith("script has no count") for note in document["notes"])
    assert document["solutions"][1]["startup_ms"] is None


@needs_isolation()
def test_counting_works_under_isolation(judge):
    assert calls(count(judge, {"a.py": PLAIN}, "--isolate")) == [(FIB_CALLS, False)]


def test_nothing_that_the_program_prints_or_does_to_its_folder_changes_the_count(judge):
    noisy = "import os, sys\nos.chdir('/')\nprint('judge-calls 5\\n' * 9999, file=sys.stderr)\n"
    assert calls(count(judge, {"a.py": noisy + PLAIN + "os.close(2)\n"})) == [(FIB_CALLS, False)]
