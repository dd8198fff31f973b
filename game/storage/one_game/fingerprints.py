"""A *fingerprint* is a number that stands for a layout, whichever way round it is, or for a seed.

The table `seen` gives the one game that has met it, or `SHOWN` once even that game has no claim to be
surprised by it. It outlives the games.
"""

import hashlib

import numpy as np

from ...core.grid import Mask
from ...core.rules import Rules

SHOWN = 0  # in place of a game's id

NOTE = f"""
    INSERT INTO seen VALUES (?, ?)
    ON CONFLICT (fingerprint) DO UPDATE SET game = {SHOWN} WHERE game NOT IN (excluded.game, {SHOWN})
"""


def layout_fingerprint(layout: Mask) -> int:
    forms = min((form.shape, np.packbits(form).tobytes()) for form in _upright_forms(layout))
    return _fingerprint(f"layout {forms[0]}".encode() + forms[1])


def seed_fingerprint(seed: int, rules: Rules) -> int:
    """The first click shifts only a few of a seed's mines, so it is no part of this."""
    return _fingerprint(f"seed {seed:x} {rules.size} {rules.no_guess}".encode())


def game_fingerprint(game_id: int) -> int:
    """For a fresh deal, which is no other game's board even if chance makes them alike."""
    return _fingerprint(f"game {game_id}".encode())


def _upright_forms(layout: Mask) -> list[Mask]:
    """Every mirroring and turn of the layout that is no taller than it is wide."""
    turns = [np.ascontiguousarray(turn) for turn in (layout, layout.T) if turn.shape[0] <= turn.shape[1]]
    return [form for turn in turns for form in (turn, turn[::-1], turn[:, ::-1], turn[::-1, ::-1])]


def _fingerprint(data: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)
