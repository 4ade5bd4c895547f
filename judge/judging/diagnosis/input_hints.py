"""The hints about a test's input, and about whether the solution reads it."""

import re
from dataclasses import replace

from judge.files import text
from judge.files.text import is_blank
from judge.judging.diagnosis.experiments import Experiments
from judge.judging.diagnosis.failure import Failure
from judge.model.results import Diagnosis
from judge.model.translation import translate
from judge.model.verdict import Verdict
from judge.model.words import INVISIBLE, join_sentences

_MAX_INPUT_BYTES = 4 << 20
# This errs on the side of matching, as any match only keeps the hint from being shown.
_NAME_THAT_MAY_READ = re.compile(
    r".*(?:input|stdin|scan|read|cin|getc|get[sl]|open|mmap).*|in|__import__", re.IGNORECASE
)


def never_read(failure: Failure) -> Diagnosis | None:
    """Find a program in which no code that can run reads the input."""
    code = failure.code
    if not code or not failure.test or is_blank(failure.test.input):
        return None
    if any(_NAME_THAT_MAY_READ.fullmatch(name) for name in code.names_in_use()):
        return None
    # Any such name that is left is in a function that nothing calls. `in` may be a keyword.
    unused_reads = [
        word
        for word in code.words
        if word.text != "in" and _NAME_THAT_MAY_READ.fullmatch(word.text)
    ]
    if unused_reads and (function := code.function_name_at(unused_reads[0].place)):
        advice = translate(
            "The input is never read, as nothing calls `{function}`.", function=function
        )
        return failure.diagnosis(advice, unused_reads[0].place)
    if input_file := failure.submission.files.input:
        where = translate("The test is in {input_file}.", input_file=input_file)
    else:
        where = translate("The test comes on stdin.")
    return Diagnosis(join_sentences(translate("The program never reads its input."), where))


def invisible_character(experiments: Experiments) -> Diagnosis | None:
    """Find an invisible character in the input, without which the test passes."""
    test = experiments.test
    character = None if experiments.built.problem.binary else text.first_invisible(test.input)
    if not character or test.input.stat().st_size > _MAX_INPUT_BYTES:
        return None
    worker = experiments.pool.worker
    data = b"".join(text.clean_blocks(test.input))
    with_spaces = INVISIBLE.sub(" ", data.decode(errors="surrogateescape"))
    plain_input = worker.write("plain.in", with_spaces.encode(errors="surrogateescape"))
    result = experiments.run(worker, experiments.solution, replace(test, input=plain_input)).result
    if result.verdict is not Verdict.AC:
        return None
    return Diagnosis(
        translate(
            "The input has an invisible character, {character}. If it was pasted from a web page,"
            " type an ordinary space in its place. With that change, this test passes.",
            character=character,
        )
    )
