import numpy as np
import pytest
from traitlets import TraitError

from coinrush_widget import CoinRush, Game, GameConfig
from coinrush_widget.rush.config import TABLES
from tests.rush.playing import full_tray

CHANGES = {
    "move_limit": 3,
    "deal_limit": 30,
    "tier_colors": ("#FF0000", "#00FF00"),
    "tier_count": 9,
    "merge_threshold": 6,
    "deal_batch_multiplier": 1.5,
    "level_up_frequency": 3,
    "starting_slots": 8,
    "slot_capacity": 12,
    "score_multiplier": 250,
    "chain_bonus": 3,
    "coins_minted": 3,
    "flying": False,
    "same_tier_only": True,
    "chain_refund": True,
    "saved_moves": 2,
    "show_next_deal": True,
    **{name: getattr(GameConfig().tables, name) for name in TABLES},
}


@pytest.mark.parametrize("name", vars(GameConfig()))
def test_a_field_follows_both_ways(board, name):
    old, new, heard = getattr(board, name), CHANGES[name], []
    board.observe(lambda change: heard.append((change.old, change.new)), name)
    setattr(board, name, new)
    assert board.game.config == GameConfig(**{name: new})
    board.game.undo()
    assert (getattr(board, name), heard) == (old, [(old, new), (new, old)])
    assert board.game.can_redo


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("merge_threshold", 8.5, "merge_threshold must be a whole number from 5 to 15"),
        ("merge_threshold", 12, r"may not exceed slot_capacity.*configure\(\)"),
        ("slot_capacity", 8, "may not exceed slot_capacity"),
        ("deal_batch_multiplier", True, "must be a number from 0.5 to 2.0"),
        ("tier_colors", ["#FFD700", "#FFD800"], "tier 1 .* and tier 2"),
        ("merge_treshold", 8, "did you mean 'merge_threshold'"),
        ("mergeThreshold", 8, "did you mean 'merge_threshold'"),
        ("moveLimit", 4, "did you mean 'move_limit'"),
        ("deal_limt", 4, "did you mean 'deal_limit'"),
        ("langauge", "zh", "did you mean 'language'"),
        ("score", 1, "read-only"),
        ("level", 2, "read-only"),
        ("over", True, "read-only"),
    ],
)
def test_a_bad_value_or_name_changes_nothing(board, name, value, message):
    before = board.trait_values()
    with pytest.raises(TraitError, match=message):
        setattr(board, name, value)
    assert (board.trait_values(), board.game.actions) == (before, ())


def test_a_numpy_number_is_stored_plain(board):
    board.tier_count = np.int64(5)
    assert type(board.tier_count) is int


def test_held_changes_are_one_action(board):
    with board.hold_trait_notifications():
        board.merge_threshold = 12
        board.slot_capacity = 12
    assert board.game.config == GameConfig(merge_threshold=12, slot_capacity=12)
    assert len(board.game.actions) == 1


def test_held_changes_that_clash_are_taken_back(board):
    def clash():
        with board.hold_trait_notifications():
            board.tier_count, board.merge_threshold = 5, 12

    with pytest.raises(TraitError, match="may not exceed"):
        clash()
    assert (board.tier_count, board.merge_threshold, board.game.actions) == (7, 10, ())


def test_no_observer_sees_half_of_a_change(board):
    seen = []
    board.observe(lambda _: seen.append(board.slot_capacity), "merge_threshold")
    board.configure(merge_threshold=12, slot_capacity=12)
    assert seen == [12]


def test_an_observer_may_configure_and_then_set_a_trait(board):
    def loosen(_):
        board.configure(slot_capacity=15, tier_count=5)
        board.merge_threshold = 12

    board.observe(loosen, "score")
    board.move(1, 0)
    assert board.game.config == GameConfig(slot_capacity=15, tier_count=5, merge_threshold=12)
    assert (board.slot_capacity, board.tier_count, board.merge_threshold) == (15, 5, 12)


def test_an_observers_change_outlasts_the_rest_of_the_news(board):
    board.observe(lambda _: board.configure(score_multiplier=200), "tier_count")
    board.configure(tier_count=5, slot_capacity=12)
    assert board.score_multiplier == board.game.config.score_multiplier == 200


def test_the_last_news_is_true_when_an_observer_starts_a_new_game():
    slots = [[1] * 9, [1], [2] * 8, [3] * 8]
    board, levels = CoinRush(Game(GameConfig(level_up_frequency=3), slots=slots)), []
    board.observe(lambda change: change.new and board.new_game(seed=7), "score")
    board.observe(lambda change: levels.append(change.new), "level")
    board.move(1, 0)
    assert levels[-1] == board.level == 1


def test_an_observer_may_play_again_at_the_end():
    board = CoinRush(full_tray())
    board.observe(lambda change: change.new and board.new_game(seed=7), "over")
    board.deal()
    assert (board.over, board.game.seed) == (False, 7)


@pytest.mark.parametrize("name", ["time_limit", "move_list", "deal_list"])
def test_a_program_may_keep_attributes_of_its_own_on_a_board(board, name):
    setattr(board, name, 3)
    assert getattr(board, name) == 3
