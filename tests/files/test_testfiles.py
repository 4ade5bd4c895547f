"""Finding, pairing and cleaning test files."""

import os
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write

from judge.files import archive, checks, pairing, testfiles
from judge.model.errors import UsageError

SCHEMES = [
    ("{}.in", "{}.out"),
    ("{}.in", "{}.ans"),
    ("{}.IN", "{}.out"),
    ("{}.in.txt", "{}.out.txt"),
    ("{}.in.txt", "{}.out"),
    ("{}", "{}.a"),
    ("{}.txt", "{}.a.txt"),
    ("{}.txt", "{}.ans"),
    ("input{}.txt", "output{}.txt"),
    ("INPUT{}.TXT", "OUTPUT{}.TXT.txt"),
    ("in{}.txt", "ans{}.txt"),
    ("in_{}", "out_{}"),
    ("input.{}", "output.{}"),
    ("{}_input.txt", "{}_output.txt"),
    ("sample_input_{}.txt", "sample_output_{}.txt"),
    ("sample-{}.in", "sample-{}.out"),
    ("a.in{}", "a.ou{}"),
    ("task.in.{}", "task.out.{}"),
    ("task.in.{}a", "task.out.{}a"),
    ("in/{}.txt", "out/{}.txt"),
    ("Input/input{}.txt", "Output/output{}.txt"),
    ("inputs/{}.in", "answers/{}.out"),
    ("{}/input.txt", "{}/output.txt"),
    ("输入{}.txt", "输出{}.txt"),
    ("样例输入{}.txt", "样例输出{}.txt"),
    ("迷宫 {}.in", "迷宫 {}.out"),
    ("B.Big-Sum_input{}.txt", "B.Big-Sum_output{}.txt"),
    ("I.{}", "O.{}"),
    ("in/2.{}.txt", "out/2.{}.txt"),
]
# One of these alone may be anything, so it takes both to make a test.
PAIRS_ONLY = [
    ("{}.txt", "{}.diff"),
    ("v1.{}.txt", "v1.{}.ans"),
    ("input1.{}.txt", "output1.{}.txt"),
    ("in_big{}.txt", "out_big{}.txt"),
    ("sampleInput{}.txt", "sampleOutput{}.txt"),
    ("case{}.input.csv", "case{}.expected.csv"),
    ("{}.i", "{}.o"),
    ("q{}.txt", "a{}.txt"),
    ("big{}.x", "big{}.x.a"),
]
LITTER = [
    *(".DS_Store", "._1.in", "__MACOSX/1.in", "1.in~", "1.in.bak", ".1.in.swp", "#1.in#"),
    *("Thumbs.db", "notes.txt", "README.md", "main.cpp", "a.out", "libm.a", "Makefile"),
    *("desktop.ini", "1.out.orig", "config.yaml", "in/README", "check-in.py", ".git/1.in"),
]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return path


def read(source, folder):
    return testfiles.read_tests(source, lambda: Path(tempfile.mkdtemp(dir=folder)))


@given(
    st.sampled_from(SCHEMES + PAIRS_ONLY),
    st.sets(st.integers(0, 120), min_size=1, max_size=5),
    st.sets(st.sampled_from(LITTER)),
    st.sampled_from([None, "", "data/", "a\\b\\"]),
)
def test_any_scheme_with_any_litter_gives_the_pairs_in_natural_order(scheme, numbers, litter, wrap):
    files = dict.fromkeys(litter, "litter")
    for number in numbers:
        files |= {
            scheme[0].format(number): f"in {number}",
            scheme[1].format(number): f"out {number}",
        }
    with tempfile.TemporaryDirectory() as folder:
        if wrap is None:
            source = write(Path(folder, "tests"), files)
        else:
            source = zipped(Path(folder, "t.zip"), {wrap + n: c for n, c in files.items()})
        found = read(source, folder)
        pairs = [(test.input.read_text(), test.answer.read_text()) for test in found.tests]
    assert found.faults == []
    assert pairs == [(f"in {n}", f"out {n}") for n in sorted(numbers)]


@pytest.mark.parametrize("scheme", [s for s in SCHEMES if s[0] != "{}.txt"], ids=str)
@pytest.mark.parametrize("kept", [0, 1])
def test_a_file_without_its_partner_is_named(tmp_path, scheme, kept):
    lone = scheme[kept].format(2)
    write(tmp_path, {scheme[0].format(1): "", scheme[1].format(1): "", lone: ""})
    [fault] = testfiles.read_folder(tmp_path).faults_with_answers_needed()
    assert lone in fault
    assert ("no input", "no answer")[1 - kept] in fault


@pytest.mark.parametrize("pair", [("2.in.gz", "2.out.gz"), ("t.in.big", "t.out.big")])
def test_a_pair_that_is_not_run_is_named(tmp_path, pair):
    files = dict.fromkeys(("1.in", "1.out", *pair), "1")
    for source in (write(tmp_path / "t", files), zipped(tmp_path / "t.zip", files)):
        found = read(source, tmp_path)
        [note] = found.notes
        assert len(found.tests) == 1
        assert pair[0] in note
        assert pair[1] in note


def test_a_diff_is_an_answer_only_where_there_is_no_other(tmp_path):
    files = {"1.in": "", "1.diff": "a", "2.in": "", "2.out": "b", "2.diff": "c", "fix.diff": ""}
    found = testfiles.read_folder(write(tmp_path, files))
    assert [test.answer.name for test in found.tests] == ["1.diff", "2.out"]
    assert found.faults == []


def test_a_pipe_and_endless_folders_are_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UsageError, match="but a pipe"):
        read(tmp_path / "pipe", tmp_path)
    deep = {"d/" * 60 + "1.in": ""}
    for source in (write(tmp_path / "t", deep), zipped(tmp_path / "t.zip", deep)):
        with pytest.raises(UsageError, match="nested more than 50 deep"):
            read(source, tmp_path)


def test_namesakes_with_their_own_answers_are_separate_tests(tmp_path):
    names = ["a.in", "a.out", "A.in", "A.out", "1.in", "1.out", "input1.txt", "output1.txt"]
    found = testfiles.read_folder(write(tmp_path, {name: name for name in names}))
    assert {(t.input.name, t.answer.name) for t in found.tests} == set(
        zip(names[::2], names[1::2], strict=True)
    )
    assert len({test.name for test in found.tests}) == 4


def test_two_copies_of_one_answer_are_no_conflict(tmp_path):
    found = testfiles.read_folder(write(tmp_path, {"1.in": "", "1.out": "4\n", "1.ans": "4\r\n"}))
    assert len(found.tests) == 1
    assert found.faults == []


def test_a_compiled_a_out_is_not_an_answer(tmp_path):
    found = testfiles.read_folder(write(tmp_path, {"a.in": "", "a.out": b"\x7fELF"}))
    assert "a.in has no answer" in found.faults_with_answers_needed()[0]


def test_links_are_followed_but_not_in_circles(tmp_path):
    write(tmp_path, {"g/1.in": "", "g/1.out": "", "2.out": ""})
    (tmp_path / "g/loop").symlink_to(tmp_path)
    (tmp_path / "2.in").symlink_to("gone")
    found = testfiles.read_folder(tmp_path)
    assert [test.name for test in found.tests] == ["g/1"]
    assert "2.in can't be read" in found.faults[0]


@pytest.mark.parametrize("name", ["../1.in", "/tmp/1.in", "a/../../1.in", "..\\1.in", "C:\\1.in"])
def test_no_zip_entry_leaves_its_folder(tmp_path, name):
    with pytest.raises(UsageError, match="outside its folder"):
        read(zipped(tmp_path / "t.zip", {name: "1", "1.out": "1"}), tmp_path)
    assert not list(tmp_path.rglob("1.in"))


def test_gbk_names_in_a_zip(tmp_path):
    path = zipped(tmp_path / "t.zip", {"XXXX.in": "1", "XXXX.out": "1"})
    path.write_bytes(path.read_bytes().replace(b"XXXX", "迷宫".encode("gbk")))
    assert [test.name for test in read(path, tmp_path).tests] == ["迷宫"]


def test_damaged_zip(tmp_path):
    path = zipped(tmp_path / "t.zip", {"1.in": "1" * 1000, "1.out": "1"})
    data = path.read_bytes()
    path.write_bytes(data[:36] + b"\xff\xff\xff" + data[39:])
    with pytest.raises(UsageError, match=r"1\.in in t\.zip can't be unpacked"):
        read(path, tmp_path)


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    write(tmp_path, {"1.out": ""})
    with (tmp_path / "1.in").open("wb") as file:
        file.truncate(checks.MAX_FILE_BYTES + 1)
    with pytest.raises(UsageError, match=r"1\.in is over 1024 MiB"):
        testfiles.read_folder(tmp_path)


def test_a_zip_over_the_limit_is_refused_before_unpacking(tmp_path):
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as file:
        for number in range(9):
            file.writestr(f"{number}.in", "")
            file.filelist[-1].file_size = archive.MAX_UNPACKED_BYTES // 8
    with pytest.raises(UsageError, match="would unpack to over 8192 MiB"):
        read(tmp_path / "t.zip", tmp_path)
    assert not list(tmp_path.rglob("*.in"))


def test_too_many_tests(tmp_path, monkeypatch):
    monkeypatch.setattr(pairing, "MAX_TESTS", 2)
    monkeypatch.setattr(checks, "MAX_TESTS", 2)
    with pytest.raises(UsageError, match="limit is 2 tests"):
        testfiles.read_folder(write(tmp_path, {"1.in": "", "2.in": "", "3.in": ""}))


def test_a_name_that_zipfile_has_decoded_already_is_kept():
    """From Python 3.12, it reads the Unicode Path field, and leaves the UTF-8 flag unset."""
    assert archive.entry_name(zipfile.ZipInfo("作业/张三.py")) == "作业/张三.py"
