"""A bar for work in the background. Closing it, in any way, cancels the work."""

from collections.abc import Callable

from ...ui.widgets.controls import Button
from ...ui.widgets.dialog import Dialog
from ...ui.widgets.progress_bar import ProgressBar


class ProgressDialog(Dialog):
    yields_to_new_game = True

    def __init__(self, title: str, done: Callable[[], float], cancel: Callable[[], None]) -> None:
        self.bar = ProgressBar(title)
        self._done, self._cancel = done, cancel
        super().__init__(title, [self.bar], [Button("Cancel", self.close)], 220)

    @property
    def moving(self) -> bool:
        return super().moving or self.bar.done != self._done()

    def step(self) -> None:
        super().step()
        self.bar.done = self._done()

    def close(self) -> None:
        super().close()
        self._cancel()
