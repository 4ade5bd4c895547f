"""The tutorial does what it says, and the manual's links lead somewhere."""

import os
import re
import shlex

import pytest
from support import ROOT, with_shortcuts, write

pytestmark = with_shortcuts
BLOCK = re.compile(r"^(?:<!-- (\S+) -->\n)?```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Times, and what follows from them.
VARIABLE = re.compile(
    r"[\d.]+ ms|\d+\.\d+ (?:s|MiB)|[\d,]+(?: calls|次还没有)|≥ [\d,]+ (?!ms)|[━·]{6}"
)
# This gives nodes or, if noise has widened a gap, times. The rule that it follows is checked.
LOSS_WITHOUT_A_RULE = re.compile(r"(?:(?<=matters most\. Without it, )|(?<=作用最大。去掉后，)).*")
# Where Python is slow to start, a time stands in place of this AC.
TOO_QUICK_TO_TIME = re.compile(r"((?:As it is |原程序)[\d,]+) AC")
# A Chinese line may break where it has no space, so a space there means nothing.
CHINESE_CHARACTER = "[\u3000-\u9fff\uff00-\uffef]"
SPACE_BESIDE_CHINESE = re.compile(f"(?<={CHINESE_CHARACTER}) | (?={CHINESE_CHARACTER})")
TUTORIALS = {"en": "tutorial.md", "zh": "tutorial.zh.md"}
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    """Each block of code, as the file that it belongs in, its kind and its text."""
    return BLOCK.findall((ROOT / "docs" / page).read_text("utf-8"))


def comparable(text):
    # On a busy machine, a time-out is repeated and gets a mark.
    one_line = " ".join(text.replace("TLE*", "TLE").replace(os.sep, "/").split())
    one_line = SPACE_BESIDE_CHINESE.sub("", one_line)
    one_line = TOO_QUICK_TO_TIME.sub(r"\1 #", one_line)
    return VARIABLE.sub("#", LOSS_WITHOUT_A_RULE.sub("#", one_line))


def patched(source, diff):
    old, new = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] == mark)
        for mark in "-+"
    )
    assert source.count(old) == 1
    return source.replace(old, new)


@pytest.mark.parametrize("language", TUTORIALS)
def test_the_tutorial_shows_what_its_commands_print(judge, language):
    codes = []
    for name, kind, text in blocks(TUTORIALS[language]):
        if name:
            content = (
                patched((judge.folder / name).read_text("utf-8"), text) if kind == "diff" else text
            )
            write(judge.folder, {name: content})
        for step in re.split(r"(?m)^\$ ", text)[1:] if kind == "console" else ():
            command, _, shown = step.partition("\n")
            program, *arguments = shlex.split(command)
            if program == "cd":
                judge.folder /= arguments[0]
            else:
                assert program == "judge", "other commands differ from shell to shell"
                outcome = judge(*arguments, language=language)
                codes.append(outcome.code)
                passages = (re.escape(comparable(passage)) for passage in shown.split("…\n"))
                assert re.fullmatch(".*".join(passages), comparable(outcome.out)), outcome
    # The TLE, the slip on the sample, in stress and on the new test, and the depth-first path.
    assert codes.count(1) == 5
    assert max(codes) == 1


def commands_and_code(page):
    return [
        (name, kind, re.findall(r"(?m)^\$ .*", text) if kind == "console" else text)
        for name, kind, text in blocks(page)
    ]


def test_both_tutorials_and_the_demo_have_the_same_commands_and_code():
    assert commands_and_code("tutorial.zh.md") == commands_and_code("tutorial.md")
    assert ("bone.py", "python", (ROOT / "examples/bone.py").read_text("utf-8")) in blocks(
        "tutorial.md"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
