"""Every file that is opened comes past here, so the reading itself is loaded only for a picture."""

from ...core.position import Draft
from ...lazy import at_first_use
from .header import is_picture

with at_first_use():
    from . import picture


def read_if_picture(data: bytes, mines: int | None) -> Draft | None:
    return picture.read_picture(data, mines) if is_picture(data) else None
