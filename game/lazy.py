"""Loading code at its first use, so that the first frame waits for none that it can do without."""

import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any


class Target:
    """A function that is named as "module:function" within a package. It can be sent to another process."""

    def __init__(self, package: str, name: str) -> None:
        self.package, self.name = package, name

    def load(self) -> Any:
        module, _, function = self.name.partition(":")
        return getattr(importlib.import_module(f"{self.package}.{module}"), function)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.load()(*arguments, **named)


def targets_in(package: str) -> Callable[[str], Target]:
    return partial(Target, package)


@contextmanager
def at_first_use() -> Iterator[None]:
    """For imports of whole modules, as `from ..coach import jobs`. To name a thing in one is to use it."""
    sys.meta_path.insert(0, finder := _LazyFinder())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


def read_pygame_files_directly() -> None:
    """To open its icon, pygame loads the libraries for zip and temporary files: a fifteenth of a start."""
    files: Any = ModuleType("pygame.pkgdata")
    files.getResource = lambda name: Path(sys.modules["pygame"].__path__[0], name).open("rb")  # noqa: SIM115
    sys.modules.setdefault(files.__name__, files)


class _LazyFinder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        others = (each for each in sys.meta_path if not isinstance(each, _LazyFinder))
        spec = next(filter(None, (each.find_spec(name, path) for each in others)), None)
        if (
            spec
            and spec.loader
            and name.startswith(f"{__package__}.")
            and not spec.submodule_search_locations
        ):
            spec.loader = importlib.util.LazyLoader(spec.loader)
        return spec
