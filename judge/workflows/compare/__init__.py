"""Times solutions side by side, and says what can honestly be concluded."""

from judge.workflows.compare.lineup import split_words
from judge.workflows.compare.results import CompareResult, Standing, Timing
from judge.workflows.compare.workflow import compare

__all__ = ["CompareResult", "Standing", "Timing", "compare", "split_words"]
