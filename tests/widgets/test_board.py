"""The board as Python sees it, and the states that it sends."""

import json

import pytest

from coinrush_widget import (
    CoinRush,
    ConfigError,
    Game,
    GameConfig,
    IllegalMoveError,
    Playground,
    Replay,
    presets,
)
from tests.rush.playing import full_tray, play_tidily
from tests.widgets.view import View, shown, states


def test_keywords_configure_the_opening_deal():
    board = CoinRush(presets.ZEN, seed=7, mergeThreshold=8)
    expected = Game(presets.ZEN.replace(merge_threshold=8), seed=7)
    assert (board.game.snapshot(), board.game.config) == (expected.snapshot(), expected.config)
    assert (board.game.assists, board.merge_threshold) == (set(), 8)
    assert shown(board)["events"][0] == {"kind": "DealStarted", "number": 1}


def test_a_given_game_is_live_on_every_board_that_shows_it():
    game = Game(slots=[[1] * 7, [1]])
    boards = CoinRush(game), CoinRush(game, merge_threshold=8)
    game.move(1, 0)
    for board in boards:
        assert board.game is game
        assert (shown(board)["slots"][0], board.score, board.merge_threshold) == ([2, 2], 100, 8)


@pytest.mark.parametrize("make", [CoinRush, Playground])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"merge_treshold": 8}, "did you mean 'merge_threshold'"),
        ({"languge": "zh"}, "did you mean 'language'"),
        ({"sead": 7}, "did you mean 'seed'"),
        ({"merge_threshold": 12}, "may not exceed slot_capacity"),
        ({"seed": 7}, "a game or a seed, not both"),
        ({"game": 7}, "game must be a Game or a GameConfig"),
        ({"language": "fr"}, 'language must be "en", "zh" or None'),
        ({"theme": "blue"}, "'theme' .*'light', 'dark'"),
        ({"autosave": True}, "autosave must be a file name"),
    ],
)
def test_a_bad_argument_is_named_and_changes_nothing(make, arguments, message, tmp_path):
    game = Game(seed=1)
    good = {"game": game, "tier_count": 5, "autosave": tmp_path / "game.json"}
    with pytest.raises(Exception, match=message):
        make(**good | arguments)
    assert (game.actions, list(tmp_path.iterdir())) == ((), [])


def test_a_new_game_keeps_the_config_and_lets_go_of_the_old_game(board):
    old = board.game
    board.configure(tier_count=5)
    board.new_game(seed=7)
    old.move(1, 0)
    assert shown(board)["slots"] == Game(GameConfig(tier_count=5), seed=7).snapshot()["slots"]
    assert (board.score, board.tier_count, board.game.assists) == (0, 5, set())


def test_a_preset_keeps_the_colours(board):
    board.tier_colors = presets.COLORBLIND_COLORS
    board.apply_preset("zen")
    assert board.game.config == presets.ZEN.replace(tier_colors=presets.COLORBLIND_COLORS)
    with pytest.raises(ConfigError, match="did you mean 'zen'"):
        board.apply_preset("ZEN")


def test_a_hint_shows_until_the_next_action(board):
    assert board.hint("tidy") == (0, 1)
    hint = {"reason": "chain", "move": [0, 1], "tier": 1, "count": 2, "bot": "tidy"}
    assert (shown(board)["play"]["hint"], "hint" in board.game.assists) == (hint, True)
    board.deal()
    assert shown(board)["play"]["hint"] is None


def test_the_view_is_told_which_drops_merge_and_which_slots_wait(board):
    assert shown(board)["targets"] == ["02000", "20000", "00000", "00000", "EEEEE"]
    assert shown(board)["waiting"] == [2]


def test_a_full_tray_warns_before_the_end():
    board = CoinRush(full_tray())
    assert (shown(board)["full"], board.over) == (True, False)
    board.deal()
    assert (shown(board)["over"], board.over) == (True, True)
    for ask in board.hint, board.autoplay:
        with pytest.raises(IllegalMoveError, match="the game is over"):
            ask()


def test_the_seed_crosses_as_text():
    assert shown(CoinRush(seed=2**64 - 1))["play"]["seed"] == "18446744073709551615"


def test_language_and_theme_reach_the_view(board):
    board.language, board.theme = "zh-CN", "dark"
    assert (shown(board)["language"], shown(board)["theme"]) == ("zh", "dark")


def test_a_sent_state_is_never_changed_in_place(board):
    held = board._state
    board.move(1, 0)
    assert json.loads(json.dumps(held)) == states(board)[-2]


@pytest.mark.parametrize("make", [CoinRush, Playground, lambda game: Replay(game, step=1)])
def test_the_output_carries_a_picture_for_viewers_without_widgets(make):
    game = Game(seed=7)
    game.deal()
    bundle = make(game)._repr_mimebundle_()
    data = bundle[0] if isinstance(bundle, tuple) else bundle
    assert data["image/svg+xml"] == game.to_svg()
    assert "application/vnd.jupyter.widget-view+json" in data


def test_boards_share_one_copy_of_the_front_end(board):
    assert CoinRush()._bundle is board._bundle
    assert len(json.dumps(board.get_state())) < 6500


def test_an_action_on_a_full_tray_sends_one_message_under_4_kb():
    config = GameConfig(tier_count=10, slot_capacity=15, merge_threshold=5)
    slots = [[10, 9] * 5 + [tier] * 4 for tier in (1, 2, 3, 4)] + [[10, 9] * 7 + [1]] * 11
    board = CoinRush(Game(config, slots=slots, seed=2**64 - 1))
    for view in range(20):
        View(board, f"{view:032}").send("hint")
    before = len(board.comm.sent)
    assert View(board).send("move", source=14, target=0)["bestChain"] == 4
    assert len(board.comm.sent) == before + 1
    assert len(json.dumps(board.comm.sent[-1])) < 4000


def test_messages_do_not_grow_with_the_game():
    board = CoinRush(play_tidily(Game(seed=3), deals=100, moves_per_deal=12))
    board.deal()
    assert len(board.game.actions) > 500
    assert len(json.dumps(board.comm.sent[-1])) < 4000
