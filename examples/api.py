"""Judges, times and stress-tests solutions from Python. Run it with `python examples/api.py`."""

import judge

submission = judge.submit("hdu1010", "parity")
print(f"parity: {submission.verdict} on {len(submission.cases)} tests")

comparison = judge.compare("hdu1010", "parity", "fast", seconds=1)
for solution in comparison.solutions:
    print(f"{solution.solution}: {solution.cpu_ms:.0f} ms, speed-up {solution.speedup:.1f}")

hunt = judge.stress("hdu1010", "wrong_door_crossed")
if hunt.failure:
    print(f"wrong_door_crossed: {hunt.failure.verdict} on\n{hunt.failure.input}")
