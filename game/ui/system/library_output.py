"""ALSA and Wayland print lines of their own when they find no device. The game says it once, itself."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

STDERR = 2


@contextmanager
def libraries_silenced() -> Iterator[None]:
    with ExitStack() as undo:
        with suppress(OSError):  # a program without a console has no standard error
            original = os.dup(STDERR)
            undo.callback(os.close, original)
            undo.callback(os.dup2, original, STDERR)
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, STDERR)
            os.close(nowhere)
        yield
