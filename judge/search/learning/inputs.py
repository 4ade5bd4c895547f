"""Goes over generated inputs, from small sizes up to those that the solution is too slow for."""

import time
from collections.abc import Callable
from itertools import count

from judge.engine.worker import Worker
from judge.judging.problem import BuiltProblem
from judge.judging.stress.sizes import DEFAULT_SIZES, growing_sizes
from judge.model.problem import TestCase
from judge.model.results import Progress
from judge.model.translation import translate_count

_SEEDS_PER_SIZE = 6
_MAX_TOO_LARGE = 1  # A size is given up once more of its inputs than this were too large.
_MIN_INPUTS = 18  # This many are tried even if the time is up.


class GeneratedInputs:
    """No seed is used twice, and no input is given twice, so each pass gets fresh inputs."""

    def __init__(self, built: BuiltProblem) -> None:
        self._built = built
        self._seeds = count(1)
        self._seen: set[bytes] = set()
        self._sizes = growing_sizes(*(built.problem.stress_sizes or DEFAULT_SIZES))
        built.prepare("generator")

    def each(
        self,
        activity: str,
        use: Callable[[Worker, TestCase], bool],
        seconds: float,
        is_done: Callable[[], bool],
    ) -> None:
        """Call `use` on inputs, in jobs. It returns False if the input was too large for it."""
        session = self._built.session
        start = time.monotonic()
        tried = 0

        def generate_and_use(worker: Worker, seed_and_size: tuple[int, int]) -> bool:
            path = self._built.generate(
                worker, *seed_and_size, worker.file("generated"), (), warm=True
            )
            data = path.read_bytes()
            if data in self._seen:
                return True
            self._seen.add(data)
            return use(worker, self._built.problem.new_test(path))

        sizes = self._sizes
        while True:
            for index, size in enumerate(sizes):
                batch = [(next(self._seeds), size) for _ in range(_SEEDS_PER_SIZE)]
                too_large = 0
                with session.pool.in_order(generate_and_use, batch) as results:
                    for _, fits in results:
                        tried += 1
                        too_large += not fits
                        if too_large > _MAX_TOO_LARGE:  # Each more would only run out of time.
                            break
                elapsed = time.monotonic() - start
                note = translate_count("{count:,} input", "{count:,} inputs", tried)
                session.listen(Progress(activity, min(elapsed, seconds), seconds, note))
                if is_done() or (elapsed >= seconds and tried >= _MIN_INPUTS):
                    return
                if too_large > _MAX_TOO_LARGE:
                    sizes = sizes[: max(1, index)]
                    break
