"""How a problem's own checker, interactor or validator is called, and what its exit code means."""

from typing import NamedTuple

from judge.model.verdict import Verdict


class Convention(NamedTuple):
    """All that differs between the judges that such programs are written for."""

    arguments: tuple[str, ...]  # of a checker or an interactor
    verdicts: dict[int, Verdict]  # by exit code; any other is JE
    legal: int  # a validator's exit code for a legal input
    output_on_stdin: bool = False
    message_file: str = ""  # in the feedback folder; without it, the message is on stderr
    points_code: int | None = None  # the exit code that gives a score
    group_flag: str = ""  # tells a validator the test's group
    crash_rejects: bool = False  # a validator that crashes has rejected the input
    may_raise_at_eof: bool = False  # an interactor need not expect the solution to fail


CONVENTIONS = {
    "testlib": Convention(
        arguments=("{input}", "{output}", "{answer}"),
        # 4 is for extra output, and 8 for output that ends too soon.
        verdicts={0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
        legal=0,
        points_code=7,
        group_flag="--group",
        may_raise_at_eof=True,
    ),
    "kattis": Convention(
        arguments=("{input}", "{answer}", "{feedback}/"),
        verdicts={42: Verdict.AC, 43: Verdict.WA},
        legal=42,
        output_on_stdin=True,
        message_file="judgemessage.txt",
        crash_rejects=True,
    ),
}
