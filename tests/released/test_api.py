"""Each released function, class and attribute of `import judge` is still there."""

import inspect
from pathlib import Path

import judge
import pytest
from released.releases import assert_matches, read_releases, set_up_workspace
from support import with_shortcuts

pytestmark = with_shortcuts
RELEASES = read_releases("api.toml")
SIGNATURES = [
    pytest.param(function, parameters, id=f"{commit}-{function}")
    for commit, release in RELEASES.items()
    for function, parameters in release["signatures"].items()
]
CALLS = [
    pytest.param(call, id=f"{commit}-{call['name']}")
    for commit, release in RELEASES.items()
    for call in release["call"]
]


@pytest.mark.parametrize("commit", RELEASES)
def test_public_names(commit):
    for name in RELEASES[commit]["names"].split():
        assert name in judge.__all__
        assert hasattr(judge, name)


@pytest.mark.parametrize("commit", RELEASES)
def test_verdicts_are_strings(commit):
    for name in RELEASES[commit]["verdicts"].split():
        assert judge.Verdict[name] == name


@pytest.mark.parametrize(("function", "parameters"), SIGNATURES)
def test_signatures(function, parameters):
    released = inspect.signature(eval(f"lambda {parameters}: None")).parameters
    today = inspect.signature(getattr(judge, function)).parameters.values()
    kept = [one.replace(annotation=one.empty) for one in today if one.name in released]
    assert kept == list(released.values())
    for added in (one for one in today if one.name not in released):
        assert added.kind is added.KEYWORD_ONLY
        assert added.default is not added.empty


@pytest.mark.parametrize("call", CALLS)
def test_calls(tmp_path, monkeypatch, call):
    set_up_workspace(tmp_path)
    monkeypatch.chdir(tmp_path)
    namespace = {"judge": judge, "Path": Path}
    if "raises" in call:
        with pytest.raises(getattr(judge, call["raises"]), match=call["message"]):
            eval(call["code"], namespace)
    else:
        assert_matches(eval(call["code"], namespace), call["result"], "result")
