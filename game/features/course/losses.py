"""The way from a lost game to the chapter on what was missed."""

from ...coach.questions import Loss
from ...core.position import Position
from ...jobs.jobs import Question
from ...shell.services import Services
from ...ui.widgets.message import Link
from .topics import chapter_for


def link_to_chapter(services: Services, position: Position, loss: Loss, question: Question) -> list[Link]:
    topic = loss.verdict and chapter_for(position, loss.verdict)
    return [Link(topic.link_text, topic.command)] if topic else []
