"""A playtest's times and rating, in a game and in all that stores one."""

import copy
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import Challenge, ConfigError, Game, IllegalMoveError, RecordError, presets
from coinrush_widget.rush.challenge import challenge_of
from coinrush_widget.rush.formats import record

PLAIN = Challenge(presets.RUSH, 7, "A")
PLAYTEST = Challenge(presets.RUSH, 7, "A", playtest=True)


def timed(game, seconds, act, *arguments):
    with game._timed(seconds):
        act(*arguments)


def eventful():
    game = PLAYTEST.start("Ada")
    timed(game, 2.5, game.move, *game.legal_moves()[0])
    game.deal()
    timed(game, 0, game.deal)
    timed(game, 4, game.move, *game.legal_moves()[0])
    timed(game, 1.2, game.undo)
    game.rate(4)
    return game


def test_a_playtest_is_one_in_its_code_its_pickle_and_its_games():
    assert Challenge.from_code(PLAYTEST.to_code()) == PLAYTEST != PLAIN
    assert pickle.loads(pickle.dumps(PLAYTEST)) == challenge_of(PLAYTEST.start()) == PLAYTEST
    with pytest.raises(ConfigError, match="playtest must be True or False"):
        Challenge(playtest="no")


def test_undone_and_refused_moves_count_toward_the_next_action():
    game = eventful()
    assert game.seconds == (2.5, None, 0)
    with pytest.raises(IllegalMoveError):
        timed(game, 0.3, game.move, 0, 0)
    game.configure(tier_colors=["#ff0000"])
    timed(game, 1, game.deal)
    assert game.seconds == (2.5, None, 0, None, 6.5)


def test_what_a_listener_plays_has_no_time():
    game = PLAYTEST.start()
    stop = game.subscribe(lambda _: (stop(), game.deal()))
    timed(game, 3, game.deal)
    assert game.seconds == (3, None)


def test_other_games_keep_no_times_and_take_no_rating():
    game, untimed = PLAIN.start(), PLAIN.start()
    timed(game, 3, game.deal)
    untimed.deal()
    assert (game.seconds, game.rating, game.to_code()) == ((None,), None, untimed.to_code())
    assert game.to_code().startswith("RUSH-G1-")
    assert eventful().fork().seconds == (None,) * 4
    with pytest.raises(ConfigError, match="only a playtest"):
        game.rate(3)
    with pytest.raises(ConfigError, match="from 1 to 5"):
        eventful().rate(6)


STORED = {
    "code": lambda game: Game.from_code(game.to_code()),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "copy": copy.copy,
}


@pytest.mark.parametrize("way", STORED)
def test_a_stored_playtest_goes_on_as_it_was(way):
    game = STORED[way](eventful())
    assert (game.rating, game.assists, game.to_code()) == (4, set(), eventful().to_code())
    timed(game, 1, game.redo)
    assert game.seconds == (2.5, None, 0, 6.2)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 3600), max_size=150))
def test_times_are_close_and_at_most_double_a_code(times):
    game, plain = (
        Challenge(presets.CLASSIC, 1, playtest=playtest).start() for playtest in (True, False)
    )
    for seconds in times:
        move = game.legal_moves()[0]
        timed(game, seconds, game.move, *move)
        plain.move(*move)
    game.rate(5)
    assert game.seconds == pytest.approx(times, rel=0.025, abs=0.051)
    assert Game.from_code(game.to_code()).seconds == game.seconds
    assert len(game.to_code()) <= 2 * len(plain.to_code())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seconds": [1]}, "an entry for each action"),
        ({"seconds": [1, -2, 3]}, "seconds must be a number"),
        ({"rating": 9}, "rating must be"),
    ],
)
def test_a_damaged_playtest_names_its_fault(change, cause, tmp_path):
    fields = json.loads(record.encode(eventful()._timeline))
    fields["playtest"] |= change
    (tmp_path / "game.json").write_text(json.dumps(fields))
    with pytest.raises(RecordError, match=cause):
        Game.load(tmp_path / "game.json")
