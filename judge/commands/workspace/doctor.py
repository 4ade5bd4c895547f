"""Finds out, by trying, which languages work and what this machine can measure and contain."""

import os
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from judge.engine.build import empty_program
from judge.engine.case import Rules, judge_case
from judge.engine.pool import Worker
from judge.engine.toolchain import ask, find_tool
from judge.judging.session import Session
from judge.languages import config
from judge.model.errors import CompileError, JudgeError
from judge.model.problem import Limits, TestCase
from judge.model.program import Language
from judge.model.verdict import Verdict
from judge.sandbox.client import IsolationUnavailable, runner_name


@dataclass(frozen=True)
class LanguageHealth:
    name: str
    extensions: tuple[str, ...]
    memory_allowance: float
    works: bool
    detail: str  # its version, or what is wrong
    startup_ms: float | None = None
    memory_kib: int | None = None


@dataclass(frozen=True)
class Ability:
    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class MachineCheck:
    languages: tuple[LanguageHealth, ...]
    abilities: tuple[Ability, ...]
    runner: str
    jobs: int
    workspace: Path | None
    cache: Path
    config: Path


def check_machine(session: Session) -> MachineCheck:
    languages = list(session.languages.by_name.values())
    health = session.map("Trying the languages", partial(_try, session), languages)
    return MachineCheck(
        languages=tuple(health),
        abilities=(*_ABILITIES[runner_name()], _isolation(session.pool.worker)),
        runner=runner_name(),
        jobs=len(session.pool.workers),
        workspace=None if session.workspace.read_only else session.workspace.root,
        cache=session.cache_folder,
        config=config.user_config(),
    )


def _try(session: Session, worker: Worker, language: Language) -> LanguageHealth:
    known = (language.name, language.extensions, language.memory_allowance)
    try:
        tool = find_tool(worker, language)
        if not language.empty_program and not language.interpreted:
            return LanguageHealth(*known, True, tool)
        executable = session.build(empty_program(language), worker=worker)
    except (JudgeError, CompileError) as error:
        return LanguageHealth(*known, False, str(error))
    try:
        version = re.search(r"\d+\.\d+(?:\.\d+)?", ask(worker, language, language.version, tool))
    except JudgeError:
        version = None
    test, rules = TestCase("", Path(os.devnull), None), Rules(Limits(time=10))
    run = judge_case(worker, executable, rules, test, checked=False)
    if run.verdict is not Verdict.AC:
        return LanguageHealth(*known, False, f"an empty program gets {run.verdict}: {run.detail}")
    detail = f"{os.path.basename(tool)} {version[0] if version else ''}".strip()
    return LanguageHealth(*known, True, detail, run.cpu_ms, run.memory_kib)


_ABILITIES = {
    "linux": (
        Ability("CPU time", True, "of all threads and children"),
        Ability("Memory", True, "the program's own peak, with its children"),
        Ability("Clean-up", True, "of every process, even if the judge is killed"),
    ),
    "portable": (
        Ability("CPU time", False, "may miss children that are never waited for"),
        Ability("Memory", False, "the largest process; a small one shows about 10 MiB"),
        Ability("Clean-up", False, "misses processes that leave their process group"),
    ),
}


def _isolation(worker: Worker) -> Ability:
    try:
        worker.require_isolation()
    except IsolationUnavailable as error:
        return Ability("Isolation", False, str(error))
    return Ability("Isolation", True, "from files, the network and other processes")
