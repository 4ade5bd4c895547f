"""Builds the copies of a solution that have counters and a switch for each rule."""

from judge.analysis.counting import CountingProgram, build_counting
from judge.analysis.outline import Outline
from judge.engine.pool import Worker
from judge.judging.problem import BuiltProblem
from judge.model.errors import CompileError, JudgeError
from judge.model.program import Executable, Program


def build_copies(
    built: BuiltProblem, outline: Outline
) -> tuple[CountingProgram, CountingProgram | None]:
    """Builds the copy that counts and, where that can be done, one with sanitizers too."""
    program = outline.program

    def build(worker: Worker, copy: Program) -> CountingProgram | None:
        def compile_it(changed: Program) -> Executable:
            return built.build(changed, worker).executable

        try:
            return build_counting(outline._replace(program=copy), compile_it, with_rules=True)
        except (CompileError, JudgeError) as error:
            if copy is program:
                failure = f"A copy of {program.name} with counters can't be built"
                raise JudgeError(f"{failure}:\n{error}") from None
            return None

    copies = [program, _sanitized(program)] if program.language.sanitize_flags else [program]
    counting, *sanitized = built.session.map("Building copies with counters", build, copies)
    assert counting
    return counting, next(iter(sanitized), None)


def _sanitized(program: Program) -> Program:
    # Under another name it gets no precompiled header, which these flags would need anew.
    language = program.language
    flags = (*language.flags, "-D_GLIBCXX_ASSERTIONS")  # which checks the index of a vector
    language = language._replace(name=f"sanitized {language.name}", flags=flags)
    return program._replace(language=language, sanitize=True)
