"""The functions of one variable that motion and skin weights are made from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Keys = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Wave:
    """A cosine that is highest at phase `peak` and repeats `cycles` times between phase 0 and phase 1."""

    mean: float = 0.0
    amplitude: float = 0.0
    peak: float = 0.0
    cycles: int = 1

    def __call__(self, phase: float) -> float:
        return self.mean + self.amplitude * math.cos(math.tau * self.cycles * (phase - self.peak))


def smoothstep(start: float, end: float, value: float) -> float:
    share = min(1.0, max(0.0, (value - start) / (end - start)))
    return share * share * (3 - 2 * share)


def spline(keys: Keys, at: float, start_slope: float = 0, end_slope: float = 0) -> float:
    """A cubic through (place, value) keys that is level at every peak and hold, so it does not overshoot them."""
    def slope(index: int) -> float:
        if index == 0:
            return start_slope
        if index == len(keys) - 1:
            return end_slope
        before, after = ((keys[i + 1][1] - keys[i][1]) / (keys[i + 1][0] - keys[i][0]) for i in (index - 1, index))
        return 2 * before * after / (before + after) if before * after > 0 else 0

    index = sum(place <= at for place, _ in keys[1:-1])
    (start, first), (end, second) = keys[index], keys[index + 1]
    share = min(1.0, max(0.0, (at - start) / (end - start)))
    bulge = (end - start) * share * (1 - share) * (slope(index) * (1 - share) - slope(index + 1) * share)
    return first + (second - first) * smoothstep(0, 1, share) + bulge
