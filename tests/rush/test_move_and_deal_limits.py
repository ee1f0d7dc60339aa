"""The move limit and the deal limit, on the readable engine."""

import json
import pickle

import pytest
from hypothesis import given, settings

from coinrush_widget import ConfigError, Game, GameConfig, IllegalMoveError, actions, bots, events
from coinrush_widget.rush.bots.hints import explain
from coinrush_widget.rush.saved.scores import rules_key
from tests.rush.playing import everything
from tests.rush.strategies import openings, play, steps

TRAY = [[1] * 9, [1], [2, 3], [3, 2]]


def limited(**limits):
    return Game(GameConfig(**limits), seed=7)


def make_moves(game, count):
    for _ in range(count):
        game.move(*game.legal_moves()[0])
    return game


def reopened(game, tmp_path):
    game.save(tmp_path / "game.json")
    return Game.load(tmp_path / "game.json")


def test_used_up_moves_leave_only_the_deal():
    game = make_moves(limited(move_limit=2), 2)
    before = everything(game)
    assert (game.moves_left, game.legal_moves()) == (0, [])
    with pytest.raises(IllegalMoveError, match="no move is left until the next deal"):
        game.move(*make_moves(limited(), 2).legal_moves()[0])
    assert everything(game) == before
    game.deal()
    assert game.moves_left == 2


def test_the_last_turn_is_played_and_the_next_deal_ends_the_game():
    game = Game(GameConfig(deal_limit=2), slots=[[1] * 9, [1]], seed=3)
    assert game.deals_left == 2
    game.deal()
    game.deal()
    assert (game.deals_left, game.over) == (0, False)
    slots = make_moves(game, 1).slots
    assert game.deal() == (events.GameOver(game.score),)
    assert (game.slots, game.snapshot()["deals"], game.over) == (slots, 2, True)


def test_the_opening_deal_counts():
    assert limited(deal_limit=30).deals_left == 29


def test_limits_that_are_set_late_apply_at_once():
    game = limited()
    game.deal()
    game.deal()
    make_moves(game, 3).configure(move_limit=2, deal_limit=2)
    assert (game.moves_left, game.deals_left, game.legal_moves()) == (0, 0, [])
    game.configure(move_limit=5, deal_limit=None)
    assert (game.moves_left, game.deals_left) == (2, None)


def test_a_shuffle_is_no_move_and_gives_none_back():
    game = make_moves(Game(GameConfig(move_limit=3), slots=[[2, 1], [1, 2, 3]]), 1)
    game._play(actions.Shuffle())
    assert game.moves_left == 2


def refunds(config, caused):
    rule = config.extra_moves or (lambda _tier, step: config.chain_refund and step > 1)
    merges = [it for it in caused if isinstance(it, events.Merged)]
    return sum(rule(it.tier, it.step) for it in merges) if config.move_limit else 0


@settings(max_examples=60)
@given(openings(), steps())
def test_what_is_left_follows_from_the_log(opening, plan):
    game = Game(**opening)
    moves, deals = 0, int(opening["slots"] is None)
    extra, left = refunds(game.config, game.opening_events), game.moves_left
    for caused in play(game, plan):
        move_limit, deal_limit = game.config.move_limit, game.config.deal_limit
        if isinstance(caused[0], events.Moved):
            moves += 1
            assert left != 0
        if isinstance(caused[0], events.DealStarted):
            moves, deals, extra = 0, deals + 1, min(game.config.saved_moves, left or 0)
            assert deals <= (deal_limit or deals)
        extra, left = extra + refunds(game.config, caused), game.moves_left
        assert left == (move_limit and max(0, move_limit + extra - moves))
        assert game.deals_left == (deal_limit and max(0, deal_limit - deals))


@pytest.mark.parametrize("bot", [bots.random, bots.tidy, bots.planner])
def test_bots_and_hints_deal_when_the_moves_are_gone(bot):
    game = Game(GameConfig(move_limit=1), slots=TRAY)
    game.move(2, 4)
    assert (bot(game), explain(game._timeline.position, bots.tidy(game)).reason) == (None, "deal")
    game.configure(move_limit=2)
    assert bot(game) in game.legal_moves()


@pytest.mark.parametrize(
    ("name", "value"),
    [("move_limit", it) for it in (0, 13, False, "off", 2.5)]
    + [("deal_limit", it) for it in (1, 201, float("nan"))],
)
def test_a_bad_limit_is_refused(name, value):
    with pytest.raises(ConfigError, match=f"{name}, unless it is None, must be a whole number"):
        GameConfig(**{name: value})


def test_only_a_limit_that_is_set_is_written():
    config = GameConfig(move_limit=4)
    assert config.to_dict() == GameConfig().to_dict() | {"moveLimit": 4}
    assert len(GameConfig().to_dict()) == 8
    assert GameConfig.from_json(config.to_json()) == config
    assert GameConfig.from_json('{"moveLimit": null}') == config.replace(move_limit=None)


def test_limits_have_best_scores_of_their_own_and_the_old_key_stands():
    assert rules_key(GameConfig()) == (
        '{"dealBatchMultiplier": 1.0, "levelUpFrequency": 5, "mergeThreshold": 10, '
        '"scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}'
    )
    configs = GameConfig(), GameConfig(move_limit=4), GameConfig(deal_limit=4)
    assert len(set(map(rules_key, configs))) == 3


def test_trying_lines_within_a_turn_is_no_assist(tmp_path):
    game = make_moves(limited(move_limit=3), 3)
    game.undo()
    game.undo()
    for twin in reopened(game, tmp_path), pickle.loads(pickle.dumps(game)), game.at(0), game:
        twin.redo()
        twin.undo()
        assert (twin.assists, twin.can_redo) == (set(), True)
    assert game.moves_left == 2


@pytest.mark.parametrize("limits", [{}, {"deal_limit": 9}])
def test_without_a_move_limit_any_undo_is_an_assist(limits):
    game = make_moves(limited(**limits), 1)
    game.undo()
    assert game.assists == {"undo"}


def test_taking_back_a_deal_is_an_assist_whatever_the_record_claims(tmp_path):
    game = make_moves(limited(move_limit=3), 1)
    game.deal()
    assert make_moves(game, 1).at(1).assists == {"undo"}
    game.undo()
    game.undo()
    path = tmp_path / "game.json"
    game.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"assists": []}))
    game.redo()
    assert game.assists == Game.load(path).assists == {"undo"}


def test_a_record_that_ever_had_a_limit_is_version_3(tmp_path):
    def version(game):
        assert everything(reopened(game, tmp_path)) == everything(game)
        return json.loads((tmp_path / "game.json").read_text())["version"]

    game = limited()
    assert (version(game), version(limited(deal_limit=9))) == (1, 3)
    game.configure(move_limit=2)
    game.configure(move_limit=None)
    assert (version(game), version(game.at(0))) == (3, 3)
