"""What the viewer adds to a result."""

from ...core.board import Outcome
from ...core.text import tr
from ...play.ending import Result
from ...shell.services import Services
from ...ui.widgets.message import Link


def offer_review(services: Services, result: Result) -> None:
    if result.session.result is Outcome.WON:
        result.links.append(Link(tr("Review"), "review"))
