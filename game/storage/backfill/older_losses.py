"""Earlier versions did not store whether a loss came before its help. The record tells."""

import sqlite3
import zlib

import numpy as np

from ...core.entries import ACTION
from ...core.moves import AIDS, MARKING_ACTIONS, OPENING_ACTIONS
from ..file.writer import Writer
from ..one_game.codec import unpack_table


def judge_older_losses(connection: sqlite3.Connection, writer: Writer) -> list[int]:
    """Have `defeat` filled in for such losses. Return those whose help came only afterwards."""
    sql = """
        SELECT id, clicks + 0, entries, details LIKE '%"origin": "retry"%' FROM games JOIN records USING (id)
        WHERE outcome = 'lost' AND aided AND defeat IS NULL
    """
    judged = [
        (not retry and _clicks_before_help(entries) >= clicks, game_id)
        for game_id, clicks, entries, retry in connection.execute(sql)
    ]

    def write(connection: sqlite3.Connection) -> None:
        connection.executemany("UPDATE games SET defeat = ? WHERE id = ? AND defeat IS NULL", judged)

    if judged:
        writer.submit("defeats", write)
    return [game_id for defeat, game_id in judged if defeat]


def _clicks_before_help(entries: bytes) -> int:
    """A game's `clicks` stop at its result, so this tells which came first without playing it through."""
    try:
        actions = unpack_table(entries, 5)[:, ACTION]
    except (zlib.error, ValueError, TypeError):
        return 0
    unaided = actions[~np.logical_or.accumulate(np.isin(actions, list(AIDS)))]
    return int(np.count_nonzero(np.isin(unaided, list(OPENING_ACTIONS | MARKING_ACTIONS))))
