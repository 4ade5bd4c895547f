"""An accepted `judge submit` imports only what it needs, as every import delays every run."""

import subprocess
import sys

import pytest
from support import SUM, write

THIRD_PARTY_PACKAGES = {"click", "rich"}
# Keep these sorted, one on each line.
JUDGE_MODULES = """
judge.checkers
judge.checkers.builtin
judge.checkers.streams
judge.cli
judge.commands
judge.commands.app
judge.commands.completion
judge.commands.flags
judge.commands.language
judge.commands.runner
judge.commands.submit
judge.commands.submit.command
judge.commands.submit.submit
judge.engine
judge.engine.answer
judge.engine.attempt
judge.engine.build
judge.engine.cache
judge.engine.case
judge.engine.compiler
judge.engine.cores
judge.engine.criteria
judge.engine.dependencies
judge.engine.header
judge.engine.in_place
judge.engine.launch
judge.engine.pool
judge.engine.run_lock
judge.engine.toolchain
judge.engine.verdict
judge.engine.worker
judge.files
judge.files.atomic
judge.files.beside
judge.files.changes
judge.files.checks
judge.files.naming
judge.files.ownership
judge.files.pairing
judge.files.testfiles
judge.files.text
judge.files.versions
judge.formats
judge.formats.placeholder
judge.formats.plain
judge.formats.registry
judge.formats.workspace
judge.judging
judge.judging.options
judge.judging.problem
judge.judging.problem_builder
judge.judging.resolve
judge.judging.resolve.given_tests
judge.judging.resolve.locate
judge.judging.resolve.problem_flags
judge.judging.resolve.programs
judge.judging.resolve.selection
judge.judging.resolve.target
judge.judging.session
judge.judging.solution
judge.languages
judge.languages.built_in
judge.languages.c_flags
judge.languages.commands
judge.languages.config
judge.languages.encoding
judge.languages.includes
judge.languages.projects
judge.languages.sources
judge.languages.table
judge.model
judge.model.errors
judge.model.execution
judge.model.problem
judge.model.program
judge.model.results
judge.model.scores
judge.model.translation
judge.model.verdict
judge.model.words
judge.sandbox
judge.sandbox.client
judge.sandbox.supervisor
judge.sandbox.supervisor.script
judge.sandbox.supervisor.wire
judge.system
judge.system.posix
judge.ui
judge.ui.display
judge.ui.documents
judge.ui.plain
judge.ui.submission
judge.ui.terminal
judge.ui.verdict_table
"""
# This is `judge submit a.py`, which also writes down the modules that it imported.
SUBMIT_AND_LIST_IMPORTS = """
import sys

modules_before = set(sys.modules)
sys.argv[1:] = ["submit", "a.py"]
try:
    from judge.cli import main

    main()
finally:
    with open("imported.txt", "w") as file:
        print(*set(sys.modules) - modules_before, file=file)
"""
ADVICE = """The imports of an accepted `judge submit` differ from {list_name} in test_startup.py.
Imported, but not listed: {added}
Listed, but not imported: {removed}
If an accepted submit does not need a new import, move it into the function that uses it.
`python -X importtime -m judge submit ...` shows which module imports it, and what that costs.
If it is needed, or if you renamed, split or removed a module, update the list."""


@pytest.fixture(scope="module")
def imported_modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("startup")
    source = f"# 求两个数的和\n{SUM}".encode("gbk")  # A comment must not load the decoder.
    write(folder, {"a.py": source, "1.in": "20 22\n", "1.out": "42\n"})
    for _ in range(2):  # The first run may have to build the solution, and the second never does.
        process = subprocess.run(
            [sys.executable, "-c", SUBMIT_AND_LIST_IMPORTS],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
        assert process.returncode == 0, process
    return set((folder / "imported.txt").read_text().split())


def require_same_names(imported, listed, list_name):
    if imported != listed:
        added = " ".join(sorted(imported - listed)) or "nothing"
        removed = " ".join(sorted(listed - imported)) or "nothing"
        pytest.fail(ADVICE.format(list_name=list_name, added=added, removed=removed), pytrace=False)


def is_in_standard_library(package):
    # The module of sysconfig's data has a different name on each platform, so Python lists none.
    return package in sys.stdlib_module_names or package.startswith("_sysconfigdata")


def test_the_modules_of_judge(imported_modules):
    own_modules = {name for name in imported_modules if name.startswith("judge.")}
    require_same_names(own_modules, set(JUDGE_MODULES.split()), "JUDGE_MODULES")


def test_the_third_party_packages(imported_modules):
    packages = {name.partition(".")[0] for name in imported_modules} - {"judge"}
    third_party = {package for package in packages if not is_in_standard_library(package)}
    require_same_names(third_party, THIRD_PARTY_PACKAGES, "THIRD_PARTY_PACKAGES")
