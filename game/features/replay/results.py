"""What the viewer adds to a result."""

from ...core.board import Outcome
from ...core.record import Origin
from ...play.ending import Result
from ...shell.services import Services
from ...ui.widgets.message_area import Link


def offer_review(services: Services, result: Result) -> None:
    """After a fresh win that has no better next step than a new game."""
    session = result.session
    if session.result is Outcome.WON and not session.aided and session.record.origin is Origin.DEALT:
        result.links.extend([Link("Review (R)", "review")] * (len(result.links) == 1))
