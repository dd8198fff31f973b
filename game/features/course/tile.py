"""The course's offer under a fresh board. It loads none of the course itself."""

from ...core.rules import Rules
from ...core.text import tr
from ...shell.services import Services
from ...shell.shell import Shell
from ...storage.settings import save_setting
from ...ui.widgets.message import Link
from .progress import CourseProgress
from .wording import TOPIC_NAMES

DISMISSED = "course.dismissed"


def tile(services: Services, rules: Rules) -> Link | None:
    if services.database.query("SELECT 1 FROM settings WHERE name = ?", (DISMISSED,), fresh=False):
        return None
    progress, chapters = CourseProgress(services.database), list(enumerate(TOPIC_NAMES, 1))
    if all(progress.has(topic, "finished") for topic in TOPIC_NAMES):
        return None
    number, topic = next((each for each in chapters if progress.is_current(each[0])), (0, ""))
    text, note = (
        (tr("Chapter {number}", number=number), TOPIC_NAMES[topic])
        if number
        else (tr("Learn to play"), tr("Ten short chapters"))
    )
    return Link(text, "learn", note, "book", dismissal="dismiss_course")


def dismiss(shell: Shell) -> None:
    save_setting(shell.services.database, DISMISSED, True)
