"""A game's figures, in words."""

from ..core.measures import Performance
from ..core.tally import Clicks

_NAMES = (
    *("Time", "Estimated", "3BV", "3BV/s", "Left", "Right", "Double", "Effective"),
    *("Efficiency", "ThrP", "Corr", "ZiNi", "Openings", "Path"),
)
BLANK = "–"
NO_FIGURES = dict.fromkeys(_NAMES, BLANK)


def seconds(time_ms: float) -> str:
    return f"{time_ms / 1000:.3f}\u00a0s"


def span(time_ms: float) -> str:
    """Without its sign. A difference never reads as none."""
    return f"{abs(time_ms) / 1000:.{1 if abs(time_ms) >= 100 else 3}f}\u00a0s"


def figures(performance: Performance) -> str:
    """3BV, speed and efficiency. No-break spaces keep each figure on one line."""
    bbbv, solved = performance.bbbv, performance.solved_bbbv
    parts = [f"3BV {bbbv}" if solved == bbbv else f"3BV {solved}/{bbbv}"]
    if performance.speed is not None:
        parts.append(f"{performance.speed:.2f} 3BV/s")
    if performance.efficiency is not None:
        parts.append(f"efficiency {performance.efficiency:.0%}")
    return ", ".join(part.replace(" ", "\u00a0") for part in parts)


def running_figures(whole_seconds: int, clicks: Clicks) -> dict[str, str]:
    """Only what the player could count. Even effective clicks would tell whether a flag is right."""
    counts = {"Left": str(clicks.left), "Right": str(clicks.right), "Double": str(clicks.double)}
    return NO_FIGURES | {"Time": f"{whole_seconds}\u00a0s"} | counts


def full_figures(
    done: Performance, clicks: Clicks, slow: tuple[int, int, float] | None = None, *, lost: bool
) -> dict[str, str]:
    """Each figure by its name. `slow` is ZiNi, the openings and the path, once they are known."""

    def ratio(above: int, below: int, form: str) -> str:
        return format(above / below, form) if below else BLANK

    solved = done.solved_bbbv
    values = [
        seconds(done.time_ms),
        f"{done.time_ms * done.bbbv / solved / 1000:.1f}\u00a0s" if lost and solved else BLANK,
        f"{solved}/{done.bbbv}",
        ratio(solved * 1000, done.time_ms, ".2f"),
        *map(str, (clicks.left, clicks.right, clicks.double, clicks.effective)),
        ratio(solved, clicks.total, ".0%"),
        ratio(solved, clicks.effective, ".2f"),
        ratio(clicks.effective, clicks.total, ".2f"),
        *([f"{figure:.0f}" for figure in slow] if slow else [BLANK] * 3),
    ]
    return dict(zip(_NAMES, values, strict=True))
