"""The modules that a start can do without: each is run when it is first used, and not when it is imported.

This is the only place that defers anything. Elsewhere they are imported at the top of the file like any
other, as `from ..coach import jobs`, since naming something inside one would be its first use.
"""

import importlib.util
import sys

DEFERRED = (
    "cli.analyze",
    "cli.autoplay",
    "cli.convert",
    "cli.generate",
    "cli.history",
    "cli.import_games",
    "cli.input_files",
    "cli.menu_entry",
    "cli.play",
    "cli.solve",
    "cli.wildcards",
    "coach.jobs",
    "coach.study",
    "commands.daily",
    "commands.files",
    "commands.menus",
    "commands.my_games",
    "dealing.hard",
    "dealing.no_guess",
    "pictures.reading",
    "reader.conversation",
    "reader.screen_reader",
    "screens.course.course_screen",
    "screens.course.practice_screen",
    "importing.tasks",
    "screens.dialogs.best_times",
    "screens.dialogs.confirm",
    "screens.dialogs.progress",
    "screens.play.comparison",
    "screens.study.screen",
    "storage.all_games.history",
    "storage.file.copies",
    "storage.file.repair",
    "storage.file.version_6",
    "storage.one_game.fingerprints",
    "storage.one_game.identity",
    "storage.one_game.loading",
    "storage.one_game.seen",
    "storage.practice",
    "worker.process",
)


def defer_imports() -> None:
    for name in DEFERRED:
        spec = importlib.util.find_spec(f".{name}", __package__)
        assert spec and spec.loader and spec.parent, name
        if spec.name not in sys.modules:
            spec.loader = importlib.util.LazyLoader(spec.loader)
            module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(sys.modules[spec.parent], name.rpartition(".")[2], module)
