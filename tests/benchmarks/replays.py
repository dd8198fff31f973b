"""Reading and analysing replays: beside ms_toollib, and beside a replay a tenth as long."""

import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from game.cli.analyze import measure as figures_of
from game.formats.files import read_file
from game.formats.registry import dump, load

from ..formats.builders import GAME, REPLAYS
from ..needs import REPLAYS as SAMPLES
from .report import median_ms, within

EXPERT_SAMPLES = ("avf-11.avf", "evf-07.evf", "mvf-01.mvf", "rmv-13.rmv")
cpu_ms = partial(median_ms, timer=time.process_time)


def analyse(path):
    return figures_of(load(path.name, read_file(path)))


def analyse_by_peer(peer, path):
    video = getattr(peer, f"{path.suffix[1:].title()}Video")(str(path))
    video.parse()
    video.analyse()
    video.current_time = 1e8
    return video.bbbv, video.op, video.isl, video.zini, video.bbbv_solved, video.left, video.path


def beside_the_peer(folder):
    import ms_toollib

    pairs = [(SAMPLES / name, SAMPLES / name) for name in EXPERT_SAMPLES]
    # The peer reads no RAWVF, so it gets the same game as AVF.
    original, text = pairs[0][0], folder / "expert.rawvf"
    text.write_bytes(dump(text.name, load(original.name, read_file(original))))
    for ours, theirs in [*pairs, (text, original)]:
        yield within(
            f"Read and analyze an Expert replay, {ours.suffix[1:].upper()}",
            cpu_ms(partial(analyse, ours), 31),
            f"ms_toollib, {theirs.suffix[1:].upper()}",
            cpu_ms(partial(analyse_by_peer, ms_toollib, theirs), 31),
            10,
        )


def dawdling(clicks):
    """A game in which a flag is placed and removed again and again, with 20 movements between clicks."""
    words = (["mv"] * 20 + ["rc", "rr"]) * clicks
    return GAME[:2] + [(10 * step, word, 64 + step % 16, 8) for step, word in enumerate(words)]


def peak_kb(path):
    data = read_file(path)  # left out, since it reserves room for the largest file whatever this one's size
    tracemalloc.start()
    figures_of(load(path.name, data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def beside_a_shorter_replay(folder):
    for name in ("a.avf", "4.evf", "2007.mvf", "2.rmv", "a.rawvf"):
        short, long = folder / f"short-{name}", folder / f"long-{name}"
        short.write_bytes(REPLAYS[name](events=dawdling(400)))
        long.write_bytes(REPLAYS[name](events=dawdling(4000)))
        what = f"A replay ten times as long, {short.suffix[1:].upper()}"
        long_ms, short_ms = (cpu_ms(partial(analyse, path)) for path in (long, short))
        yield within(f"{what}: time", long_ms, "8,800 events", short_ms, 12)
        yield within(f"{what}: memory", peak_kb(long), "8,800 events", peak_kb(short), 12, "kB")


def measure():
    with tempfile.TemporaryDirectory() as folder:
        if SAMPLES.is_dir():
            yield from beside_the_peer(Path(folder))
        yield from beside_a_shorter_replay(Path(folder))
