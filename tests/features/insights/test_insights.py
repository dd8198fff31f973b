import json
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from game.coach.review import MISTAKES, review
from game.coach.surplus import Kind
from game.coach.time_split import Part, time_split
from game.core.moves import Action, Move
from game.core.position import Position
from game.core.record import Entry, Origin
from game.core.rules import Rules
from game.features.course.topics import Topic
from game.features.insights import wording as words
from game.features.insights.advice import LATER_TIPS, TIPS, choose_advice
from game.features.insights.digest import NOTHING, VERSION, Digest, digest
from game.features.insights.findings import DigestedGame, Luck, insights, luck
from game.features.insights.habits import Habit, Lapses
from game.features.insights.situations import Situation
from game.formats import registry
from game.solver.odds import odds

from ...coach import players
from ...needs import need_samples


@cache
def digests(habit, count=36, **how):
    return [digest(record) for record in players.games(habit, count, **how)]


def listed(some, imported=False, no_guess=False):
    return [DigestedGame(number, imported, no_guess, each) for number, each in enumerate(some)]


def named(some, **how):
    return [finding.habit for finding in insights(listed(some, **how)).findings]


def game_with(*costs, seconds=50.0, progress=1.0):
    lapses = tuple(
        Lapses(*((Habit.SURPLUS, habit) if isinstance(habit, Kind) else (habit, None)), 1, cost, cost, 0, 0)
        for habit, cost in costs
    )
    return NOTHING._replace(seconds=seconds, progress=progress, lapses=lapses)


@pytest.mark.parametrize(
    "habit", [*sorted(set(Habit) - {Habit.SURPLUS}), *Kind], ids=lambda habit: habit.name
)
def test_a_planted_habit_is_named_and_no_other(habit):
    [finding] = insights(listed(digests(habit))).findings
    if isinstance(habit, Kind):
        # Whoever chords for one square at a time also passes the chords that would have paid.
        assert finding.topic in (habit, habit is Kind.COSTLY_CHORDS and Kind.MISSED_CHORDS)
        habit = Habit.SURPLUS
    assert finding.habit is habit and finding.trend is None
    assert words.sentence(finding).count(". ") == habit.loses_games
    assert "{" not in words.exercise(finding, 2)
    assert habit.loses_games or finding.target_times < finding.times


def test_a_player_without_flags_misses_no_chords_and_is_told_of_squares_that_would_open_anyway():
    habits = {lapses.topic for each in digests(Kind.OPENED_ANYWAY) for lapses in each.lapses}
    assert Kind.OPENED_ANYWAY in habits and Kind.MISSED_CHORDS not in habits


@pytest.mark.parametrize("habit", [Kind.COSTLY_CHORDS, Kind.OPENED_ANYWAY])
def test_surplus_clicks_take_their_seconds_out_of_steady_play(habit):
    new = {Kind.COSTLY_CHORDS, Kind.OPENED_ANYWAY, Kind.MISSED_CHORDS}
    for record, found in zip(players.games(habit, 6), digests(habit), strict=False):
        steady = time_split(record, review(record)).totals()[Part.STEADY] / 1000
        assert sum(each.cost for each in found.lapses if each.topic in new) <= steady
        assert (
            sum(each.cost for each in found.lapses if each.topic not in new and not each.habit.loses_games)
            <= max(found.seconds - steady, 0) + 0.001  # a game of blind clicks alone has no seconds
        )


def test_a_player_without_a_habit_is_told_of_none():
    found = insights(listed(digests(None)))
    assert not found.findings and "No habit stands out" in words.basis(found, "Expert", 36)


def test_a_habit_has_the_size_that_was_planted():
    [finding] = insights(listed(digests(Habit.PAUSES))).findings
    assert finding.size / finding.times == pytest.approx(1.5, rel=0.1)
    assert not finding.contrasts  # they were planted before any easy move alike


def test_the_example_is_a_moment_of_the_habit():
    [finding] = insights(listed(digests(Kind.EMPTY))).findings
    entry = players.games(Kind.EMPTY, 36)[finding.example.game_id].entries[finding.example.entry]
    assert entry.move.action is Action.CHORD and 0 < entry.time_ms - finding.example.from_ms < 1000


def test_many_small_lapses_outrank_one_slow_move():
    pauses = Lapses(Habit.PAUSES, None, 30, 12.0, 0.5, 0, 0)
    game = game_with((Habit.REASONING, 5.0))
    assert named([game._replace(lapses=(*game.lapses, pauses))] * 20) == [Habit.PAUSES, Habit.REASONING]


def test_kinds_of_surplus_that_are_each_too_small_are_one_habit_that_names_the_largest():
    game = game_with((Kind.EMPTY, 0.7), (Kind.MISSED_CHORDS, 0.9), (Kind.UNUSED_FLAGS, 0.4))
    [finding] = insights(listed([game] * 20)).findings
    assert finding.size == pytest.approx(2) and words.title(finding).endswith("missed chords")


def test_half_a_game_counts_as_half():
    found = insights(listed([game_with((Habit.PAUSES, 4.0), seconds=25.0, progress=0.5)] * 30))
    assert (found.seconds, found.findings[0].size) == pytest.approx((50, 8))


def test_too_few_games_name_nothing_and_say_so():
    found = insights(listed(digests(Habit.REASONING)[:9]))
    assert not found.findings and "Play 1 more game " in words.basis(found, "Expert", 9)


def test_it_asks_for_as_many_wins_as_it_lacks():
    games = [game_with(progress=0.75)] * 12
    assert "Win 1 more game " in words.basis(insights(listed(games)), "Expert", 12)
    assert insights(listed([game_with(), *games])).knows_time


def test_the_example_is_typical_and_not_the_worst():
    games = [game_with((Habit.PAUSES, cost)) for cost in (25.0, *[4.0, 5.0, 6.0] * 10)]
    assert insights(listed(games)).findings[0].example.cost == 5


def test_a_beginner_hears_of_losing_before_speed_and_never_of_spare_flags():
    def advised(*costs, beginner=True):
        findings = insights(listed([game_with(*costs)] * 20)).findings
        return [getattr(each, "habit", "tip") for each in choose_advice(findings, beginner)]

    slow = (Kind.UNUSED_FLAGS, 20.0), (Habit.PAUSES, 15.0), (Habit.TRIPS, 10.0), (Habit.SEARCHING, 5.0)
    assert advised(*slow, (Habit.BLUNDERS, 0.05)) == [Habit.BLUNDERS, Habit.PAUSES, Habit.TRIPS]
    assert advised(*slow) == ["tip", Habit.PAUSES, Habit.TRIPS]
    assert advised() == ["tip"] * 3
    assert advised(*slow, beginner=False) == [Habit.SURPLUS, Habit.PAUSES, Habit.TRIPS]
    assert advised(*slow[:2], beginner=False) == [Habit.SURPLUS, Habit.PAUSES, "tip"]
    assert choose_advice([], beginner=False) == list(LATER_TIPS)


@pytest.mark.parametrize("times, told", [(3, "about 6 of 15 games"), (40, "% of your games")])
def test_a_share_of_few_games_is_a_count(times, told):
    games = [game_with((Habit.BLUNDERS, 1.0)), game_with()] * 2 + [game_with()]
    assert told in words.sentence(insights(listed(games * times)).findings[0])


@pytest.mark.parametrize("tip", TIPS + LATER_TIPS, ids=lambda tip: tip.id)
def test_what_a_tip_marks_is_proven(tip):
    known = odds(Position(tip.scene.tiles, 3))
    assert "outlined" in words.TIPS[tip.id].caption
    assert known.safe[tip.scene.safe] if tip.scene.safe else known.mines[tip.scene.mine]


def test_one_bad_game_is_no_habit():
    assert named([game_with((Habit.PAUSES, 45.0))] + [game_with((Habit.PAUSES, 0.1))] * 30) == []


def test_a_blunder_in_every_sixth_game_is_a_habit():
    assert named(([game_with((Habit.BLUNDERS, 1.0))] + [game_with()] * 5) * 7) == [Habit.BLUNDERS]


def test_a_trend_is_told_in_either_direction():
    mild, strong = digests(Habit.PAUSES, strength=0.4), digests(Habit.PAUSES)
    for games, word in ((mild + strong, "improving"), (strong + mild, "getting worse")):
        assert word in words.evidence(insights(listed(games)).findings[0])


def test_chance_alone_seldom_makes_a_trend():
    random = np.random.default_rng(0)
    careers = ([game_with((Habit.PAUSES, cost)) for cost in random.gamma(2, 4, 40)] for _ in range(200))
    assert sum(insights(listed(career)).findings[0].trend is not None for career in careers) <= 3


def test_a_habit_that_was_given_up_long_ago_is_not_named():
    bad, good = [game_with((Habit.PAUSES, 10.0))] * 200, [game_with()] * 200
    assert (named(good + bad), named(bad + good)) == ([], [Habit.PAUSES])


def test_imported_games_tell_of_time_but_not_of_losses_or_luck():
    assert named(digests(Habit.PAUSES), imported=True) == [Habit.PAUSES]
    assert named(digests(Habit.NEEDLESS_GUESSES), imported=True) == []
    assert luck(listed(digests(None), imported=True)) is luck(listed(digests(None), no_guess=True)) is None


def test_luck_is_fair_to_a_player_whose_losses_hide_later_guesses():
    games = digests(None, 400, rules=Rules(6, 6, 12))
    found = luck(listed(games))
    assert abs(found.struck - found.predicted) < 2 * found.deviation < 0.1 * found.games
    assert "within ordinary chance" in words.luck(found)
    assert "been lucky" in words.luck(luck(listed([game for game in games if not game.struck])))
    assert "been unlucky" in words.luck(luck(listed([game for game in games if game.struck])))


def test_the_verdict_on_luck_always_follows_from_the_figures_beside_it():
    random, verdicts = np.random.default_rng(0), set()
    for _ in range(3000):
        text = words.luck(Luck(25, 60, int(random.integers(30)), 30 * random.random(), 6 * random.random()))
        predicted, struck, margin = (
            round(10 * float(each)) for each in re.findall(r"\d+(?:\.\d)?", text)[1:]
        )
        said = ("been lucky" in text, "been unlucky" in text)
        assert said == (predicted - struck > margin, struck - predicted > margin)
        verdicts.add(said)
    assert len(verdicts) == 3


@pytest.mark.parametrize("rules", [Rules(9, 9, 10), Rules(16, 30, 99)], ids=["beginner", "expert"])
def test_blind_starts_that_end_by_a_mine_or_a_new_game_tell_nothing(rules):
    records = players.blind_starts(25, rules)
    assert any(move.kind in MISTAKES for record in records for move in review(record).moves)
    found = insights(listed([digest(record) for record in records]))
    assert (found.findings, found.luck) == ([], None)
    assert found.games <= 1  # by chance, three clicks in a row may all be provably safe
    assert all(move.blind for record in records for move in review(record).moves if move.kind in MISTAKES)


def test_a_blind_start_that_is_played_on_from_is_no_habit_and_no_luck():
    records = players.blind_starts(60, Rules(16, 16, 40), play_on=True)
    found = insights(listed([digest(record) for record in records]))
    later_guesses = [move for record in records for move in review(record).moves[4:] if move.chance]
    assert found.knows_losses and not found.findings
    assert sum(digest(record).guesses for record in records) == len(later_guesses) > 0


def test_the_same_clicks_are_a_habit_if_there_was_time_to_think():
    records = players.blind_starts(25, Rules(16, 30, 99), thought_ms=1500)
    assert Habit.NEEDLESS_GUESSES in named([digest(record) for record in records])


def test_a_fast_player_who_reads_the_numbers_is_not_blind():
    games = [review(record).moves for record in players.games(None, 9)]
    read = [moves for moves in games if [move.chance for move in moves[:3]] == [0, 0, 0]]
    assert read and not any(move.blind for moves in read for move in moves[3:])


def test_a_digest_ends_at_the_first_aid():
    lost = next(record for record in players.games(Habit.BLUNDERS, 9) if digest(record).progress < 1)
    undone = replace(lost, entries=[*lost.entries, Entry(lost.time_ms + 900, Move(Action.UNDO))])
    assert digest(undone) == digest(lost)
    hint = Entry(lost.entries[-2].time_ms, Move(Action.AID))
    hinted = digest(replace(lost, entries=[*lost.entries[:-1], hint, lost.entries[-1]]))
    assert hinted.aided and insights(listed([hinted] * 20)).games == 0
    assert digest(replace(lost, origin=Origin.RETRY)) == NOTHING


def test_time_away_from_the_game_counts_for_little():
    [record] = players.games(None, 1)
    later = [entry._replace(time_ms=entry.time_ms + 600_000) for entry in record.entries[5:]]
    away = replace(record, entries=[*record.entries[:5], *later], time_ms=later[-1].time_ms)
    assert digest(away).seconds == pytest.approx(digest(record).seconds + 30, abs=1)


def test_a_digest_is_stored_in_few_bytes_and_damage_is_noticed():
    for each in digests(Habit.REASONING):
        data = each.to_bytes()
        again = Digest.from_bytes(data)
        assert len(data) < 300 and again.pauses == each.pauses and again[:7] == pytest.approx(each[:7])
        assert [lapses[:3] for lapses in again.lapses] == [lapses[:3] for lapses in each.lapses]
        assert Digest.from_bytes(data[:-1]) is None


def test_the_real_career_loses_most_to_pauses_before_easy_moves():
    folder = need_samples("career")
    expected = json.loads((folder / "expected.json").read_text())
    names = sorted(
        (name for name in expected if "expert" in name), key=lambda name: expected[name]["played_at"]
    )
    games = [digest(registry.load(name, (folder / name).read_bytes())) for name in reversed(names)]
    first, *others = insights(listed(games, imported=True)).findings
    assert first.habit is Habit.PAUSES and first.trend.after < first.trend.before
    assert first.contrasts[0].situation is Situation.APART
    assert others[0].habit is Habit.SURPLUS and first.size > others[0].size > 4


def test_the_topics_that_digests_store_by_their_order_change_only_with_the_version():
    topics = "numbers counter chords 1-1 1-2 subtracting 1-2-1 several counting guessing"
    assert (VERSION, " ".join(topic.value for topic in Topic)) == (5, topics)
