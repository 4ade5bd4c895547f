"""The hints for a solution that uses files in place of streams, or the other way round."""

import re
import shlex

from judge.analysis.code import Place
from judge.files.checks import is_file_name
from judge.judging.diagnosis.failure import Failure
from judge.model.results import Diagnosis

_OPENING = re.compile(r"(?i).*(?:open|fstream|file|path).*|PrintWriter|PrintStream")


def freopen(failure: Failure) -> Diagnosis | None:
    calls = failure.code.unconditional_calls("freopen") if failure.code else ()
    named = {"stdin": failure.submission.files.input, "stdout": failure.submission.files.output}
    opened: dict[str, tuple[str, Place]] = {}  # by stream, unless the problem wants just that
    for call in (call for call in calls if "/dev/" not in call.text):
        if stream := re.search(r"\b(stdin|stdout)\s*\)", call.text):
            file = re.search(r'\(\s*"([^"]*)"\s*,', call.text)
            wanted = named[stream[1]]
            if not wanted or (file and file[1].removeprefix("./") != wanted):
                opened.setdefault(stream[1], (file[1] if file else "", call.place))
    if not opened:
        return None
    first, (name, place) = next(iter(opened.items()))
    if named[first]:
        advice = f"This `freopen` opens {name}, and the problem's file is {named[first]}."
    else:
        advice = (
            f"This `freopen` takes {first} away from the judge. Remove it, or put it"
            " between `#ifndef ONLINE_JUDGE` and `#endif`."
        ) + _file_flags(*(opened.get(stream, [""])[0] for stream in named))
    return failure.diagnosis(advice, place)._replace(for_all_tests=True)


def _file_flags(input: str, output: str) -> str:
    """The sentence that offers these named files, if they can be."""
    names = {"--input-file": input.removeprefix("./"), "--output-file": output.removeprefix("./")}
    flags = [word for flag, name in names.items() if is_file_name(name) for word in (flag, name)]
    return f" If the problem uses files, add {shlex.join(flags)}." if flags else ""


def missing_file(failure: Failure) -> Diagnosis | None:
    if not re.search(
        r"^(?:.* )?(?:java\.io\.)?FileNotFound(?:Error|Exception)", failure.error, re.M
    ):
        return None
    advice = "It opens a file that isn't there."
    if given := failure.submission.files.input:
        advice += f" The input is in {given}."
    else:
        file = re.search(r"FileNotFound\w+: (?:.*: ')?([\w./-]+)", failure.error)
        stem, _, ending = (name := file[1] if file else "").rpartition(".")
        advice += " Read the input from stdin, and print to stdout."
        advice += _file_flags(name, f"{stem}.out" if ending == "in" else "")
    return failure.diagnosis(advice, failure.place)


def named_file_unused(failure: Failure) -> Diagnosis | None:
    """A program made for stdin and stdout finds no input, and can then fail in any way."""
    files, code = failure.submission.files, failure.code
    if (
        not code
        or not (files.input or files.output)
        or any(map(_OPENING.fullmatch, code.words_in_use()))
    ):
        return None
    uses = (files.input and f"read {files.input}", files.output and f"write {files.output}")
    advice = f"It opens no file, and in this problem it must {' and '.join(filter(None, uses))}."
    if failure.family == "c":
        calls = ((files.input, "r", "stdin"), (files.output, "w", "stdout"))
        lines = " ".join(f'freopen("{name}", "{mode}", {to});' for name, mode, to in calls if name)
        advice += f" Start `main` with `{lines}`"
    return Diagnosis(advice, for_all_tests=True)
