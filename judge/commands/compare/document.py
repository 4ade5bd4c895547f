"""The object that `compare --json` prints. A field may be added, and never changed."""

from dataclasses import asdict

from judge.commands.compare.results import CompareResult, Gain, SolutionStats, Timing
from judge.judging.timing.ratios import Ratio
from judge.ui.documents import Document, limits_fields


def comparison_document(result: CompareResult) -> Document:
    return {
        "outputs_agree": result.outputs_agree,
        "solutions": [_standing(standing) for standing in result.solutions],
        "conclusion": result.conclusion,
        "winner": result.winner,
        "problem": result.problem,
        **limits_fields(result.limits),
        "tests": result.tests,
        "sizes": result.sizes,
        "rounds": result.rounds,
        "ladder": result.ladder,
        "notes": result.notes,
        "interrupted": result.interrupted,
    }


def _ms(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def _standing(standing: SolutionStats) -> Document:
    rest = standing.beyond_startup
    return {
        "solution": standing.solution,
        "verdict": standing.verdict,
        "cpu_ms": _ms(standing.cpu_ms),
        "speedup": standing.speedup,
        "speedup_low": standing.speedup_low,
        "speedup_high": standing.speedup_high,
        "lower_bound": standing.lower_bound,
        "upper_bound": standing.upper_bound,
        "significant": standing.significant,
        "calls": standing.calls,
        "calls_capped": standing.calls_capped,
        "language": standing.language,
        "detail": standing.detail,
        "failed_test": standing.failed_test,
        "stopped": standing.stopped,
        "spread_ms": _ms(standing.spread_ms),
        "startup_ms": _ms(standing.startup_ms),
        "beyond_startup": asdict(rest) | {"value": _ms(rest.value)} if rest else None,
        "over_baseline": _gain(standing.over_baseline),
        "over_previous": _gain(standing.over_previous),
        "tests": [_timing(timing) for timing in standing.tests],
    }


def _gain(gain: Gain) -> Document:
    return {name: _ratio(ratio) for name, ratio in vars(gain).items()}


def _ratio(ratio: Ratio) -> Document:
    return asdict(ratio) | {"significant": ratio.significant}


def _timing(timing: Timing) -> Document:
    return asdict(timing) | {
        "cpu_ms": _ms(timing.cpu_ms),
        "spread_ms": _ms(timing.spread_ms),
        "runs_ms": [_ms(time) for time in timing.runs_ms],
    }
