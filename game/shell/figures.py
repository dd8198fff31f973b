"""A game's figures, in words."""

from ..core.measures import Performance
from ..core.tally import Clicks
from ..core.text import changed, figure, joined, tr, tr_in
from ..core.times import seconds_text

TIME = tr_in("how long a game took", "Time")
_CLICKS = tr_in("clicks", "Left"), tr_in("clicks", "Right"), tr_in("clicks", "Double")
_NAMES = (
    TIME,
    tr_in("how long a lost game would have taken", "Estimated"),
    "3BV",
    tr("3BV/s"),
    *_CLICKS,
    tr_in("clicks", "Effective"),
    tr("Efficiency"),
    *("ThrP", "Corr", "ZiNi"),
    tr_in("a board's empty areas", "Openings"),
    tr_in("how far the pointer went", "Path"),
)
BLANK = "–"
NO_FIGURES: dict[str, str] = dict.fromkeys(_NAMES, BLANK)


def seconds(time_ms: float) -> str:
    return seconds_text(time_ms / 1000, ".3f")


def span(time_ms: float) -> str:
    """Without its sign. A difference never reads as none."""
    return seconds_text(abs(time_ms) / 1000, ".1f" if abs(time_ms) >= 100 else ".3f")


def figures(performance: Performance) -> str:
    """3BV, speed and efficiency. No-break spaces keep each figure on one line."""
    bbbv, solved = performance.bbbv, performance.solved_bbbv
    parts = [f"3BV {bbbv}" if solved == bbbv else f"3BV {solved}/{bbbv}"]
    if performance.speed is not None:
        parts.append(tr("{speed:.2f} 3BV/s", speed=performance.speed))
    if performance.efficiency is not None:
        parts.append(tr("efficiency {share:.0%}", share=performance.efficiency))
    between = tr_in("between two figures; not a comma if that is the decimal sign", ", ")
    return joined(between, (changed(unbroken, part) for part in parts))


def unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def running_figures(whole_seconds: int, clicks: Clicks) -> dict[str, str]:
    """Only what the player could count. Even effective clicks would tell whether a flag is right."""
    counts = zip(_CLICKS, map(str, (clicks.left, clicks.right, clicks.double)), strict=True)
    return {**NO_FIGURES, TIME: seconds_text(whole_seconds, "d"), **dict(counts)}


def full_figures(
    done: Performance, clicks: Clicks, slow: tuple[int, int, float] | None = None, *, lost: bool
) -> dict[str, str]:
    """Each figure by its name. `slow` is ZiNi, the openings and the path, once they are known."""

    def ratio(above: int, below: int, form: str) -> str:
        return figure(above / below, form) if below else BLANK

    solved = done.solved_bbbv
    values = [
        seconds(done.time_ms),
        seconds_text(done.time_ms * done.bbbv / solved / 1000) if lost and solved else BLANK,
        f"{solved}/{done.bbbv}",
        ratio(solved * 1000, done.time_ms, ".2f"),
        *map(str, (clicks.left, clicks.right, clicks.double, clicks.effective)),
        ratio(solved, clicks.total, ".0%"),
        ratio(solved, clicks.effective, ".2f"),
        ratio(clicks.effective, clicks.total, ".2f"),
        *([f"{each:.0f}" for each in slow] if slow else [BLANK] * 3),
    ]
    return dict(zip(_NAMES, values, strict=True))
