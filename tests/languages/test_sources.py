"""Reading sources."""

import pytest
from support import write

from judge.languages.java import public_class
from judge.languages.sources import read_program
from judge.languages.table import Languages


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("// public class Old\npublic final class New {}", "New"),
        ('class A { public static class B {} String s = "} public class C"; }', None),
        ("class A { char c = '{'; }\npublic class 求和 {}", "求和"),
    ],
)
def test_javas_public_class(source, name):
    assert public_class(source.encode()) == name


@pytest.mark.parametrize(
    ("statement", "files"),
    [
        ("import os, a as x, b", {"a.py", "b.py", "c.py"}),
        ("from a import *", {"a.py"}),
        ("from pkg import d", {"pkg/__init__.py", "pkg/d.py"}),
        ("import pkg.d", {"pkg/__init__.py", "pkg/d.py"}),
        ("a, b = 1, 2", set()),
    ],
)
def test_a_python_program_brings_along_what_it_imports(tmp_path, statement, files):
    modules = dict.fromkeys(("a.py", "c.py", "x.py", "pkg/__init__.py", "pkg/d.py"), "")
    write(tmp_path, modules | {"b.py": "import c", "main.py": statement})
    assert read_program(tmp_path / "main.py", Languages()).files.keys() == files | {"main.py"}
