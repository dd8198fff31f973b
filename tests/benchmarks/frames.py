"""The cost of a frame in the real window."""

from ..app.driver import Driver
from .probes import desktop_and_folder
from .report import median_ms, within


def scrolling_ms(folder, rows, columns):
    game = Driver(
        "--rows",
        rows,
        "--columns",
        columns,
        "--mines",
        rows * columns // 6,
        "--square-size",
        16,
        "--data-dir",
        folder,
    )
    game.click(5, 5).stored()
    ways = iter([1, -1] * 150)
    taken = median_ms(lambda: game.wheel(0, next(ways)), 300)
    game.exit()
    return taken


def measure():
    with desktop_and_folder() as (_, folder):
        huge, small = (scrolling_ms(folder / "scrolled", *shape) for shape in ((1000, 1000), (60, 120)))
        yield within(
            "A frame while scrolling 1000 × 1000", huge, "60 × 120, which just fills the view", small, 1.2
        )
