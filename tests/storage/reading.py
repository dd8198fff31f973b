from game.storage.all_games.history import stream_played_games


def played_games(database):
    return list(stream_played_games(database))
