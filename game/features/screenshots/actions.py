"""Study > From a Screenshot."""

from collections.abc import Sequence

from ...core.text import tr
from ...shell.files import ask_for_file, open_paths
from ...shell.shell import Shell


def choose_screenshot(shell: Shell, extensions: Sequence[str]) -> None:
    ask_for_file(shell, tr("Open a Screenshot"), extensions, lambda path: open_paths(shell, [path]))
