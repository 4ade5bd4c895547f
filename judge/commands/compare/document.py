"""The object that `compare --json` prints."""

from judge.commands.compare.results import CompareResult, Gain, SolutionStats, Timing
from judge.judging.timing.ratios import Amount, Ratio
from judge.ui.documents import Document, limits_fields


def comparison_document(result: CompareResult) -> Document:
    return {
        "outputs_agree": result.outputs_agree,
        "solutions": [_stats(stats) for stats in result.solutions],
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


def _stats(stats: SolutionStats) -> Document:
    return {
        "solution": stats.solution,
        "verdict": stats.verdict,
        "cpu_ms": _ms(stats.cpu_ms),
        "speedup": stats.speedup,
        "speedup_low": stats.speedup_low,
        "speedup_high": stats.speedup_high,
        "lower_bound": stats.lower_bound,
        "upper_bound": stats.upper_bound,
        "significant": stats.significant,
        "calls": stats.calls,
        "calls_capped": stats.calls_capped,
        "language": stats.language,
        "detail": stats.detail,
        "failed_test": stats.failed_test,
        "stopped": stats.stopped,
        "spread_ms": _ms(stats.spread_ms),
        "startup_ms": _ms(stats.startup_ms),
        "beyond_startup": stats.beyond_startup and _amount(stats.beyond_startup),
        "over_baseline": _gain(stats.over_baseline),
        "over_previous": _gain(stats.over_previous),
        "tests": [_timing(timing) for timing in stats.tests],
    }


def _amount(amount: Amount) -> Document:
    return {"value": _ms(amount.value), "at_least": amount.at_least, "at_most": amount.at_most}


def _gain(gain: Gain) -> Document:
    return {
        "time": _ratio(gain.time),
        "without_startup": _ratio(gain.without_startup),
        "calls": _ratio(gain.calls),
    }


def _ratio(ratio: Ratio) -> Document:
    return {
        "value": ratio.value,
        "low": ratio.low,
        "high": ratio.high,
        "lower_bound": ratio.lower_bound,
        "upper_bound": ratio.upper_bound,
        "significant": ratio.significant,
    }


def _timing(timing: Timing) -> Document:
    return {
        "name": timing.name,
        "verdict": timing.verdict,
        "cpu_ms": _ms(timing.cpu_ms),
        "spread_ms": _ms(timing.spread_ms),
        "runs_ms": [_ms(time) for time in timing.runs_ms],
        "calls": timing.calls,
        "calls_capped": timing.calls_capped,
    }
