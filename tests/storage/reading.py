from game.storage.history import stream_played_games


def played_games(database):
    return list(stream_played_games(database))
