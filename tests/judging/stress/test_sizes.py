"""The sizes that stress asks for."""

from judge.judging.stress.sizes import Sizes


def test_stress_sizes_start_small_and_reach_every_size():
    sizes = [Sizes(2, 6).of_round(number) for number in range(200)]
    assert set(sizes[:10]) == {2}
    assert set(sizes[100:]) == {2, 3, 4, 5, 6}
