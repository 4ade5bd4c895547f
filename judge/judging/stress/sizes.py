"""Which size each round of a stress test asks the generator for."""

from dataclasses import dataclass
from random import Random

DEFAULT_SIZES = (1, 100)
_ROUNDS_PER_SIZE = 12
_SIZES_ONE_BY_ONE = 8
_GROWTH = 1.5
_SHARE_OF_SLOW_ROUNDS = 1 / 16


@dataclass(frozen=True)
class Sizes:
    """Chooses a size from the round's number alone, so that the number of jobs changes nothing."""

    low: int
    high: int
    slow_from: int | None = None  # the smallest size at which the solution has timed out

    def of_round(self, number: int) -> int:
        stage = min(number // _ROUNDS_PER_SIZE, 100)
        beyond = max(0, stage - _SIZES_ONE_BY_ONE)
        top = min(self.high, self.low + round(min(stage, _SIZES_ONE_BY_ONE) * _GROWTH**beyond))
        dice = Random(number)
        if self.slow_from is not None and dice.random() > _SHARE_OF_SLOW_ROUNDS:
            top = max(self.low, min(top, self.slow_from - 1))
        # Even on a log scale, with the newest size favoured: small inputs never stop coming.
        spread = self.low - 1 + int((top - self.low + 2) ** dice.random())
        return top if dice.random() < 1 / 3 else min(top, spread)

    def below(self, size: int) -> list[int]:
        """Lists sizes up to this one, with larger gaps as they grow."""
        sizes = [self.low]
        while sizes[-1] < size:
            sizes.append(min(size, max(sizes[-1] + 1, int(sizes[-1] * _GROWTH))))
        return sizes
