"""95% intervals that hold for a handful of runs and shrug off a few wild ones."""

import math
from collections.abc import Iterable, Sequence
from statistics import fmean, median, variance
from typing import NamedTuple

_TRIMMED = 0.2  # from each end
# A trimmed mean's textbook interval covers only about 93% with five values. Err on the wide side.
_CAUTION = 1.15
# Student's t at 97.5%, for 1 to 4 degrees of freedom, where the series below is too rough.
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764)
_Z = 1.959964
_T_SERIES = (_Z, 2.372272, 2.822499, 2.555850, 1.589534)  # Cornish-Fisher, in powers of 1/df


class Estimate(NamedTuple):
    centre: float
    margin: float  # half the width of the 95% interval


def spread(values: Sequence[float]) -> float | None:
    """The median distance from the median. One value has none."""
    if len(values) < 2:
        return None
    middle = median(values)
    return median(abs(value - middle) for value in values)


def t_quantile(freedom: float) -> float:
    """Student's t for a two-sided 95% interval."""
    if freedom >= len(_SMALL_T):
        return sum(term / freedom**power for power, term in enumerate(_T_SERIES))
    whole = max(1, int(freedom))
    above, below = _SMALL_T[whole - 1 : whole + 1]
    return above * math.pow(below / above, max(0, freedom - whole))


def sum_of_centres(samples: Iterable[Sequence[float]]) -> Estimate | None:
    """The sum of independent samples' trimmed means; None if any has under two values.

    Each has Tukey and McLaughlin's standard error, and they combine as in Welch's test.
    """
    centre = squared_error = unsteadiness = 0.0
    for sample in samples:
        if len(sample) < 2:
            return None
        cut = int(_TRIMMED * len(sample))
        kept = sorted(sample)[cut : len(sample) - cut]
        winsorised = [kept[0]] * cut + kept + [kept[-1]] * cut
        own = variance(winsorised) * (len(sample) - 1) / (len(kept) * (len(kept) - 1))
        centre += fmean(kept)
        squared_error += own
        unsteadiness += own**2 / (len(kept) - 1)
    if not unsteadiness:
        return Estimate(centre, 0.0)
    freedom = squared_error**2 / unsteadiness
    return Estimate(centre, _CAUTION * t_quantile(freedom) * math.sqrt(squared_error))
