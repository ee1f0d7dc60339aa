"""Version 4 of the record and version 2 of the codes, which hold the mechanics."""

from coinrush_widget import Challenge, Game, presets
from coinrush_widget.events import Dealt
from tests.samples.test_tour_formats import SAMPLES

CHALLENGE, RESULT, OTHER = (SAMPLES / "v2/codes.txt").read_text().split()
ALL_SEVEN = presets.RUSH.replace(
    chain_bonus=3,
    coins_minted=1,
    flying=False,
    same_tier_only=True,
    chain_refund=True,
    saved_moves=2,
    show_next_deal=True,
)


def test_a_challenge_with_every_mechanic_and_its_result():
    challenge, game = Challenge.from_code(CHALLENGE), Game.from_code(RESULT)
    assert challenge == Challenge(ALL_SEVEN, 7, "All seven")
    assert (game.config, game.player, game.score, game.over) == (ALL_SEVEN, "Ada", 2800, True)
    assert (challenge.to_code(), game.to_code()) == (CHALLENGE, RESULT)


def test_a_game_with_changed_mechanics_and_a_fork_that_waits():
    for game in Game.from_code(OTHER), Game.load(SAMPLES / "v4/game.json"):
        assert game.to_code() == OTHER
        assert (game.score, game.moves_left, game.next_deal[0]) == (6700, 9, Dealt(10, 3, 4))
        assert (game.config.chain_bonus, game.config.coins_minted) == (2, 3)
        game.redo()
        assert game.next_deal[:2] == (Dealt(1, 1, 2), Dealt(0, 2, 3))
