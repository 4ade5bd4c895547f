"""judge list, show, new, init and doctor."""

from support import ROOT, assert_refused, snapshot, sum_problem

PROBLEMS = sorted(path.name for path in (ROOT / "problems").iterdir())


def test_list_and_show(judge):
    assert [problem["id"] for problem in judge("list", "--json").json["problems"]] == PROBLEMS
    assert "Tempter of the Bone 1 s, 32 MiB" in judge("list").words
    assert "parity.py:AC" in judge("show", "hdu1010").words
    assert "迷宫" in judge("show", "maze", "--lang", "zh").out


def test_a_statement_stays_text(judge):
    judge.write(sum_problem() | {"problems/sum/statement.md": "a \x1b[2J b &#x202e; &#12; c"})
    assert not set(judge("show", "sum").out) & set("\x1b\u202e\x0c")


def test_a_new_problem_works_at_once_and_is_never_replaced(judge):
    assert "judge submit two-sum reference" in judge("new", "two-sum").out
    assert judge("submit", "two-sum", "reference").code == 0
    assert judge("add", "two-sum", stdin="1 2 3").code == 0
    assert judge("verify").code == 0
    before = snapshot(judge.folder)
    assert_refused(judge("new", "two-sum"), "there already")
    assert snapshot(judge.folder) == before


def test_init_never_overwrites(judge):
    judge.write({"w/solutions/maze/stack.py": "mine"})
    assert judge("init", "w", "--json").json["kept"] == ["solutions/maze/stack.py"]
    assert (judge.folder / "w/solutions/maze/stack.py").read_text() == "mine"
    assert judge("submit", "hdu1010", "fast", "--test", "sample", "--root", "w").code == 0


def test_doctor_tells_found_from_missing(judge):
    machine = judge("doctor", "--json", env={"PATH": "/nowhere"}).json
    assert [language["name"] for language in machine["languages"] if language["works"]] == [
        "python"
    ]
    assert "apt install gcc" in judge("doctor", env={"PATH": "/nowhere"}).words
