"""The configuration of languages."""

import pytest
from support import SUM, assert_refused


def configure(judge, line):
    judge.write({"problems/.keep": "", "judge.toml": f"format = 1\n[languages.python]\n{line}\n"})


@pytest.mark.parametrize("key", ["includes", "stack_overflow", "out_of_memory", "uncaught_error"])
def test_a_bad_pattern_is_named(judge, key):
    configure(judge, f"{key} = '('")
    judge.write({"a.py": "1 / 0", "1.in": "", "1.out": ""})
    assert_refused(judge("submit", "a.py"), key, "is not a regular expression")


def test_a_pattern_may_name_any_character(judge, submit):
    configure(judge, r"includes = '^# \u7528 (\w+)'")
    assert submit("a.py", SUM)["verdict"] == "AC"
