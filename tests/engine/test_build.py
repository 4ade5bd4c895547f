"""Languages, their configuration, and the build cache."""

import shutil
import subprocess

import pytest
from support import SUM, needs

SOURCES = {
    "a.py": ("python3", "# COMMENT\n" + SUM),
    "a.c": (
        "gcc",
        "#include <math.h>\n#include <stdio.h>\nint main(void) { // COMMENT\n"
        'double a, b; scanf("%lf %lf", &a, &b); printf("%.0f\\n", exp(log(a + b))); }\n',
    ),
    "a.cpp": (
        "g++",
        '#include <cstdio>\nint main() { // COMMENT\nint a, b; scanf("%d %d", &a, &b);\n'
        'printf("%d\\n", a + b); }\n',
    ),
    "1-a.java": (
        "javac",
        "package x.y;\nclass Helper {}\npublic class Sum { // COMMENT\n"
        "public static void main(String... args) { var in = new java.util.Scanner(System.in);\n"
        "System.out.println(in.nextInt() + in.nextInt()); } }\n",
    ),
    "a b.rs": (
        "rustc",
        "fn main() { // COMMENT\nlet mut s = String::new();\n"
        "std::io::stdin().read_line(&mut s).unwrap();\n"
        'println!("{}", s.split_whitespace().map(|w| w.parse::<i32>().unwrap()).sum::<i32>()); }\n',
    ),
    "a_test.go": (
        "go",
        'package main\nimport "fmt"\nfunc main() { // COMMENT\n'
        "var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }\n",
    ),
    "a.js": (
        "node",
        "// COMMENT\nconst [a, b] = require('fs').readFileSync(0, 'utf8').split(' ');\n"
        "console.log(+a + +b);\n",
    ),
}
EVERY_LANGUAGE = [pytest.param(name, marks=needs(tool)) for name, (tool, _) in SOURCES.items()]
PRINT_N = '#include <stdio.h>\n#include "%s"\nint main(void) { printf("%%d\\n", N); }\n'


@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_a_source_from_a_chinese_windows_editor_passes_at_32_mib(submit, name):
    # In GBK, the last byte of 淺 is a backslash, which would continue the comment.
    source = SOURCES[name][1].replace("COMMENT", "深度优先, 由深至淺").replace("\n", "\r\n")
    assert submit(f"我的 'work'/{name}", source.encode("gbk"), "--memory-limit", 32)["code"] == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_source_with_a_bom(submit, encoding):
    assert submit("a.py.txt", SUM.encode(encoding))["verdict"] == "AC"


@needs("gcc")
@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("header", ["answer.h", "答案.h"])
def test_an_edit_to_a_header_is_seen_in_any_encoding(judge, submit, encoding, header):
    source = f'#include "{header}" // 答案\n#include <stdio.h>\nint main() {{ puts(ANSWER); }}\n'
    for answer, verdict in (("42", "AC"), ("四十二", "WA")):
        judge.write({header: f'#define ANSWER "{answer}"\n'.encode(encoding)})
        result = submit("a.c", source.encode(encoding))
        assert result["verdict"] == verdict
    assert "四十二" in result["detail"]


def test_python_that_declares_its_encoding(submit):
    source = "# coding: gbk\nprint(40 + len('迷宫'))\n".encode("gbk")
    assert submit("a.py", source)["verdict"] == "AC"


def test_awkward_characters_in_paths(submit, tmp_path):
    folder = tmp_path / '$(x) "迷宫" {out}\n\''
    folder.mkdir()
    env = {"TMPDIR": folder, "JUDGE_CACHE": folder}
    assert submit(f"{folder.name}/-a.py", SUM, env=env)["verdict"] == "AC"


@needs("pypy3")
def test_choosing_the_interpreter(judge):
    source = "import sys\nprint(sys.implementation.name)\n"
    judge.write({"a.py": source, "1.in": "", "1.out": "pypy"})
    outcome = judge("submit", "a.py", "--python", "pypy3", "--memory-limit", 32)
    assert outcome.code == 0
    assert "32 MiB + 80 for pypy" in outcome.out


def test_python_imports_its_neighbours(judge, submit):
    judge.write({"helper.py": "ANSWER = 42\n"})
    assert submit("a.py", "from helper import ANSWER\nprint(ANSWER)\n")["verdict"] == "AC"
    assert not (judge.folder / "__pycache__").exists()


@needs("g++")
def test_files_named_like_standard_headers_are_not_taken_for_them(judge, submit):
    judge.write({"queue": b"\x7fELF", "stdio.h": "#error not this one"})
    source = '#include <queue>\n#include <stdio.h>\nint main() { puts("42"); }'
    assert submit("queue.cpp", source, "--std", "c++98")["verdict"] == "AC"


@needs("rustc")
def test_nested_rust_modules(judge, submit):
    judge.write({"a.rs": "pub mod b;", "a/b.rs": "pub const N: i32 = 42;"})
    assert submit("m.rs", 'mod a;\nfn main() { println!("{}", a::b::N); }')["verdict"] == "AC"


@needs("node")
def test_forced_colour_does_not_reach_the_solution(submit, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert submit("a.js", "console.log(42)")["verdict"] == "AC"


@pytest.mark.parametrize(
    "script", ["#!/bin/sh\necho 42\n", "\ufeff#!/bin/sh\r\nn=42\r\necho $((n))\r\n"]
)
def test_a_script_runs_even_without_permission(submit, script):
    assert submit("solve", script)["verdict"] == "AC"


@needs("go")
def test_go_without_package_main_is_a_compile_error(submit):
    assert submit("a.go", "package solution\nfunc main() {}")["verdict"] == "CE"


@needs("gcc")
def test_output_sent_to_a_file_gets_a_hint(submit):
    source = '#include <stdio.h>\nint main(void) { freopen("out.txt", "w", stdout); puts("42"); }'
    assert "freopen" in submit("a.c", source)["hint"]


@needs("gcc")
def test_a_compiled_program_runs_as_it_is(judge):
    judge.write({"a.c": SOURCES["a.c"][1], "1.in": "20 22", "1.out": "42"})
    subprocess.run(["gcc", "a.c", "-lm"], cwd=judge.folder, check=True)
    assert judge("submit", "a.out").code == 0


@pytest.mark.parametrize("runner", ["linux", "portable"])
@pytest.mark.parametrize("content", ["#!/usr/bin/env no-such-tool\n", b"\x7fELF\0damaged"])
def test_a_program_that_cannot_start_is_not_a_runtime_error(submit, monkeypatch, runner, content):
    monkeypatch.setenv("JUDGE_RUNNER", runner)
    result = submit("solve", content)
    assert result["verdict"] == "JE"
    assert result["code"] == 3


def test_a_missing_compiler_says_what_to_install(submit, monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    result = submit("a.cpp", "int main() {}")
    assert result["verdict"] == "JE"
    assert result["code"] == 3
    assert "apt install g++" in result["detail"]


@pytest.fixture
def configure(judge, monkeypatch):
    """Writes the user's configuration file."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(judge.folder / "config"))
    return lambda text: judge.write({"config/judge/config.toml": text})


@needs("awk")
def test_a_new_language_takes_only_configuration(configure, submit):
    text = '[languages.awk]\nextensions = ["awk"]\ntool = "awk"\nrun = "{tool} -f {source}"\n'
    configure(text)
    assert submit("a.awk", "{ print $1 + $2 }")["verdict"] == "AC"


@needs("gcc")
def test_flags_are_part_of_the_cache_key_and_the_workspace_has_the_last_word(
    judge, configure, submit
):
    source = PRINT_N % "stdlib.h"
    configure('[languages.c]\nflags = ["-DN=41"]')
    assert submit("a.c", source)["verdict"] == "WA"
    judge.write({"problems/.keep": "", "judge.toml": 'format = 1\n[languages.c]\nflags = "-DN=42"'})
    assert submit("a.c", source)["verdict"] == "AC"


@needs("gcc")
def test_broken_flags_are_not_the_solutions_fault(configure, submit):
    configure('[languages.c]\nflags = ["--no-such-flag"]')
    assert submit("a.c", "int main(void) {}")["verdict"] == "JE"


def test_a_misspelt_setting_gets_the_nearest(configure, submit):
    configure('[languages.c]\nflag = ["-O0"]')
    result = submit("a.py", SUM)
    assert "'languages.c.flag' is not a known key. Did you mean 'flags'?" in result["error"]


def test_a_compiler_that_hangs_is_stopped(configure, submit):
    text = '[languages.x]\nextensions = ".x"\ntool = "sleep"\n'
    text += 'build = "{tool} 60"\nbuild_seconds = 1'
    configure(text)
    result = submit("a.x", "")
    assert result["verdict"] == "CE"
    assert "did not finish within 1 s" in result["detail"]


@needs("gcc")
@pytest.mark.parametrize("header", ["n.h", "../lib/n.h", "found by a flag", "found by a variable"])
def test_a_changed_header_rebuilds(judge, configure, submit, monkeypatch, header):
    place = f"src/{header}"
    if header == "found by a flag":
        configure(f'[languages.c]\nflags = ["-I{judge.folder}/my lib"]')
    if header == "found by a variable":
        monkeypatch.setenv("C_INCLUDE_PATH", str(judge.folder / "my lib"))
    if header.startswith("found by"):
        header, place = "n.h", "my lib/n.h"
    for value, verdict in ((41, "WA"), (42, "AC")):
        judge.write({"src/.keep": "", place: f"#define N {value}\n"})
        assert submit("src/a.c", PRINT_N % header)["verdict"] == verdict


@pytest.fixture
def logged_gcc(judge, configure, monkeypatch):
    """A cache of its own, and a compiler that logs each call."""
    script = f'#!/bin/sh\necho >> "{judge.folder}/calls"\nexec {shutil.which("gcc")} "$@"\n'
    judge.write({"cc": script, "a.c": SOURCES["a.c"][1], "1.in": "20 22", "1.out": "42"})
    (judge.folder / "cc").chmod(0o755)
    configure(f'[languages.c]\ntool = "{judge.folder}/cc"')
    monkeypatch.setenv("JUDGE_CACHE", str(judge.folder / "cache"))


@needs("gcc")
def test_judges_at_once_share_one_build(judge, logged_gcc):
    processes = [judge.start("submit", "a.c") for _ in range(3)]
    assert [judge.finish(process).code for process in processes] == [0, 0, 0]
    assert (judge.folder / "calls").read_text() == "\n"


@needs("gcc")
def test_a_damaged_entry_is_rebuilt(judge, logged_gcc):
    damages = [
        ("program", lambda path: path.write_bytes(b"\0" * path.stat().st_size)),
        ("program", lambda path: path.chmod(0o644)),
        ("program", lambda path: path.unlink()),
        ("manifest.json", lambda path: path.write_text("[1")),
    ]
    assert judge("submit", "a.c").code == 0
    for name, damage in damages:
        damage(next((judge.folder / "cache").rglob(name)))
        assert judge("submit", "a.c").code == 0
    assert len((judge.folder / "calls").read_text()) == 1 + len(damages)


def test_an_unusable_cache_folder_is_done_without(submit, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", "/dev/null/cache")
    assert submit("a.py", SUM)["verdict"] == "AC"


@needs("g++")
def test_the_second_command_precompiles_the_header_which_changes_no_program(
    judge, submit, monkeypatch
):
    monkeypatch.setenv("JUDGE_CACHE", str(judge.folder / "cache"))

    def judged(source):
        # The oldest standard has by far the smallest header.
        result = submit("a.cpp", source, "--std", "c++98")
        return result["verdict"], len(list(judge.folder.glob("cache/**/*.gch")))

    start = "#include <bits/stdc++.h>\n"
    assert judged(start + 'int main() { puts("42"); }') == ("AC", 0)
    assert judged(start + 'int main() { puts("41"); }') == ("WA", 1)
    for source in (
        start * 2 + "int main() { std::cout << 42; }",
        f'#define NDEBUG\n{start}int main() {{ assert(false); puts("42"); }}',
        '#include <cstdio>\nnamespace std { int map; }\nint main() { puts("42"); }',
    ):
        assert judged(source) == ("AC", 1)


@needs("gcc")
@pytest.mark.parametrize(
    ("statement", "report"),
    [("int *p = malloc(4 * n); p[n] = 1;", "heap-buffer-overflow"), ("n *= INT_MAX;", "overflow")],
)
def test_sanitizers_show_their_report(judge, statement, report):
    source = (
        "#include <limits.h>\n#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n"
        f'volatile int n = 4; {statement.replace("int *p", "volatile int *p")}\nputs("42"); }}\n'
    )
    judge.write({"a.c": source, "1.in": "", "1.out": "42"})
    outcome = judge("submit", "a.c", "--sanitize", "--memory-limit", 32)
    assert outcome.code == 1
    assert report in outcome.words
    assert "a.c:5" in outcome.words
