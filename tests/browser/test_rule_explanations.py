"""A player who is sent a game with other mechanics can see and understand each."""

import re

import pytest
from playwright.sync_api import expect

from coinrush_widget import CoinRush, Game, GameConfig, Replay, presets
from tests.widgets.test_rules_in_state import ALL, CHAIN_OF_THREE, OWN

from .board import Board
from .test_access import serious_violations


def board_of(bare, config, slots=None):
    return Board(bare.show(CoinRush(Game(config, slots=slots, seed=7)))).show()


def test_a_line_names_what_differs_and_a_press_explains_it(every_screen):
    every_screen.resize(360 if every_screen.device.has_touch else 1280, 570)
    board = board_of(every_screen, presets.RUSH.replace(**ALL))
    line = board.button("mechanics")
    expect(line.locator("b")).to_have_count(len(ALL))
    assert line.evaluate("(it) => it.scrollWidth <= it.clientWidth")
    box = line.bounding_box()
    assert box["y"] + box["height"] <= board.canvas.bounding_box()["y"] + 1
    assert serious_violations(board.page) == []
    board.press("mechanics")
    expect(board.root.get_by_role("dialog").locator("p")).to_have_count(len(ALL))
    assert serious_violations(board.page) == []
    board.page.keyboard.press("Escape")
    expect(line).to_be_focused()
    every_screen.show(CoinRush(presets.RUSH))
    expect(board.show().button("mechanics")).to_have_count(0)


@pytest.mark.usefixtures("motion")
def test_refunded_and_saved_moves_arrive(bare):
    config = presets.RUSH.replace(chain_refund=True, saved_moves=12, chain_bonus=3)
    board = board_of(bare, config, CHAIN_OF_THREE)
    board.drag(1, 0)
    expect(board.part("pips")).to_have_accessible_name("5 moves left, including 2 extra.")
    expect(board.part("live")).to_contain_text("chain times 9. Won 1 move back.")
    board.settle().press("deal")
    expect(board.part("extra")).to_have_text("+5")
    expect(board.part("live")).to_contain_text("Saved 5 moves.")
    floats = " ".join(bare.page.evaluate("probe.floats"))
    assert all(text in floats for text in ("×9", "+1 move", "+5 moves saved")), floats


def test_barred_targets_are_marked_and_explained(bare):
    board = board_of(bare, GameConfig(same_tier_only=True), [[1], [2], [1]])
    board.carry(0, 1)
    expect(board.root.locator("[data-barred]")).to_have_attribute("data-slot", "1")
    expect(board.slot(1)).to_have_accessible_name(re.compile("only onto their own tier"))
    expect(board.part("preview")).to_have_text("Not here")
    bare.page.mouse.up()
    expect(board.message("refused")).to_contain_text("only onto their own tier")
    expect(board.root.locator("[data-barred]")).to_have_count(0)
    board.expect_coins([[1], [2], [1]])


def test_own_rules_are_tables_and_the_boards_words_follow_them(bare):
    board = board_of(bare, presets.RUSH.replace(**OWN), [[1], [2]])
    board.drag(1, 0)
    expect(board.message("refused")).to_contain_text("silver may not go onto copper")
    expect(board.slot(5)).to_have_accessible_name("Slot 6 is locked until level 3.")
    expect(board.slot(9)).to_have_accessible_name(re.compile("stays so"))
    board.press("mechanics")
    tables = board.root.get_by_role("table")
    expect(tables).to_have_count(len(OWN))
    expect(tables.first.get_by_role("row").nth(3)).to_have_accessible_name("gold 300 1,200 2,700")
    assert serious_violations(board.page) == []


def test_the_next_deal_is_shown_where_it_lands_also_in_a_replay(bare):
    game = Game(GameConfig(show_next_deal=True), seed=7)
    stacks = game.next_deal
    game.deal()
    board = Board(bare.show(Replay(game))).show()
    expect(board.root.locator(".coinrush-coming > span")).to_have_count(len(stacks))
    for stack in stacks:
        name = re.compile(f"The next deal brings.* {stack.count} ")
        expect(board.slot(stack.slot)).to_have_accessible_name(name)


@pytest.mark.parametrize(
    ("changes", "tip"),
    [
        (
            {},
            "3 or 4 of the next tier waiting. A new pair flies to them, and the points double.",
        ),
        (
            {"coins_minted": 1, "chain_bonus": 1},
            "4 of the next tier waiting. A new coin flies to them, and they merge too.",
        ),
        (
            {"coins_minted": 4, "chain_bonus": 4},
            "1 to 4 of the next tier waiting. New coins fly to them, "
            "and the points are multiplied by 4.",
        ),
        (
            {"minted": lambda tier: int(tier == 2), "points": lambda tier, step: 1},
            "Leave 4 gold waiting. A new coin flies to them, and they merge too.",
        ),
        ({"flying": False}, "Merge right in front of 3 or 4 of the next tier."),
    ],
)
def test_the_tip_on_chains_follows_the_mechanics(bare, changes, tip):
    config = GameConfig(merge_threshold=5, tier_count=4, **changes)
    expect(board_of(bare, config, [[4] * 5] * 3).message("tip")).to_contain_text(tip)
