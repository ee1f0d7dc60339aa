"""Version 5 of the record and version 3 of the codes, which hold own rules and playtests."""

from coinrush_widget import Band, Challenge, Game, presets
from tests.samples.test_tour_formats import SAMPLES

ALL_SIX = presets.RUSH.replace(
    points=lambda tier, step: tier * step**2,
    minted=lambda tier: 3 if tier == 1 else 1,
    extra_moves=lambda tier, step: min(3, step - 1),
    may_stack=lambda tier, onto: onto == 0 or onto >= tier,
    open_slots=lambda level: min(15, 5 + level),
    deal_table=[
        Band(first_level=1, stacks=(2, 3), stack_size=(1, 4), tier_percents=(80, 20)),
        Band(first_level=4, stacks=(5, 6), stack_size=(1, 2), tier_percents=(25, 25, 25, 25)),
    ],
)
CHALLENGE, RESULT = (SAMPLES / "v3/codes.txt").read_text().split()


def test_a_playtest_with_every_own_rule():
    challenge = Challenge(ALL_SIX, 7, "All six", playtest=True)
    assert (Challenge.from_code(CHALLENGE), challenge.to_code()) == (challenge, CHALLENGE)


def test_its_game_with_times_a_rating_and_a_move_that_was_undone():
    for game in Game.from_code(RESULT), Game.load(SAMPLES / "v5/game.json"):
        assert game.to_code() == RESULT
        assert (game.config, game.player, game.score, game.rating) == (ALL_SIX, "Ada", 4500, 4)
        assert game.seconds[-4:] == (2.5, None, 0.0, 609.3)
        with game._timed(1):
            game.redo()
        assert game.seconds[-1] == 6.2
