"""How a problem's own checker, interactor or validator is called, and what its exit means."""

from dataclasses import dataclass

from judge.model.verdict import Verdict


@dataclass(frozen=True)
class Convention:
    arguments: tuple[str, ...]  # of a checker or an interactor
    verdicts: dict[int, Verdict]
    legal: int  # a validator's exit code for a legal input
    output_on_stdin: bool = False
    message_file: str = ""  # in the feedback folder; without it, the message is on stderr


CONVENTIONS = {
    "testlib": Convention(
        arguments=("{input}", "{output}", "{answer}"),
        # 4 is for extra output, and 8 for output that ends too soon.
        verdicts={0: Verdict.AC, 1: Verdict.WA, 2: Verdict.PE, 4: Verdict.PE, 8: Verdict.PE},
        legal=0,
    ),
    "kattis": Convention(
        arguments=("{input}", "{answer}", "{feedback}/"),
        verdicts={42: Verdict.AC, 43: Verdict.WA},
        legal=42,
        output_on_stdin=True,
        message_file="judgemessage.txt",
    ),
}
TESTLIB_POINTS = 7
