"""A benchmark's figures, and the timers that take them."""

import statistics
import time
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool | None  # None where there is no target

    def __str__(self):
        return (
            "| " + " | ".join([*self[:5], "" if self.met is None else "yes" if self.met else "**no**"]) + " |"
        )


def faster(what, ours_ms, baseline, baseline_ms, times):
    """Ours should be at least `times` as fast as the baseline."""
    ratio = baseline_ms / ours_ms
    theirs = f"{baseline}: {figure(baseline_ms)} ms"
    return Row(
        what, f"{figure(ours_ms)} ms", theirs, f"{ratio:.1f}× faster", f"≥ {times}×", bool(ratio >= times)
    )


def within(what, ours, baseline, baseline_value, times, unit="ms"):
    """Ours should cost at most `times` what the baseline does. With None there is no target."""
    ratio = ours / baseline_value
    theirs = f"{baseline}: {figure(baseline_value)} {unit}"
    target = (f"≤ {times}×", bool(ratio <= times)) if times else ("", None)
    return Row(what, f"{figure(ours)} {unit}", theirs, f"{ratio:.2f}× the cost", *target)


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def median_ms(work, repeats=9, timer=time.perf_counter):
    taken = []
    for _ in range(repeats):
        began = timer()
        work()
        taken.append((timer() - began) * 1000)
    return statistics.median(taken)
