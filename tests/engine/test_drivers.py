"""The scripts that run on the user's own Python, which may be much older than the judge's."""

import ast

import pytest
from support import ROOT

SCRIPTS = [
    ROOT / "judge/sandbox/supervisor/script.py",
    *ROOT.glob("judge/engine/drivers/[a-z]*.py"),
    *ROOT.glob("judge/analysis/runtime/[a-z]*.py"),
]


@pytest.mark.parametrize("path", SCRIPTS, ids=lambda path: path.name)
def test_no_annotation_needs_a_new_python(path):
    nodes = list(ast.walk(ast.parse(path.read_text(), feature_version=(3, 8))))
    annotations = [
        getattr(node, field, None) for node in nodes for field in ("annotation", "returns")
    ]
    assert {type(a) for a in annotations if a} <= {ast.Name, ast.Attribute, ast.Constant}
