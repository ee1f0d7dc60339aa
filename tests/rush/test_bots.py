"""The tidy bot, and the hints and the tutorial that teach its way of playing."""

import pickle
import statistics

import pytest

from coinrush_widget import Game, IllegalMoveError, bots, presets
from coinrush_widget.rush.bots.hints import Hint, explain, hint_of
from coinrush_widget.rush.bots.play import play_choice, play_turn
from coinrush_widget.rush.bots.table import parse_bot
from tests.rush.playing import MIXED, play_tidily

CHOICES = {
    "a merge beats gathering": ([[2] * 4, [2] * 4, [1] * 9, [1]], Hint("merge", (2, 3), 1, 10)),
    "a part of a run may merge": ([[1] * 5, [1] * 8], Hint("merge", (0, 1), 1, 10)),
    "a chain": ([[1] * 9, [1], [2] * 8], Hint("chain", (0, 1), 1, 2)),
    "a pure target is best": ([[3, 1, 1, 1], [2, 1, 1], [1]], Hint("gather", (0, 2), 1, 4)),
    "mixed joins mixed": ([[3, 1], [2, 1]], Hint("gather", (0, 1), 1, 2)),
    "the longest run is uncovered": ([[3, 1], [3, 2, 2]], Hint("uncover", (1, 2), 2, 2)),
    "a run that does not fit stays": ([[3] * 7 + [1] * 2] * 5, Hint("deal")),
    "pure slots stay": ([[1], [2]], Hint("deal")),
    "a full tray": ([MIXED] * 5, Hint("stuck")),
}


@pytest.mark.parametrize(("slots", "expected"), CHOICES.values(), ids=CHOICES)
def test_the_choice_and_its_reason(slots, expected):
    game = Game(slots=slots)
    before = game.snapshot()
    assert bots.tidy(game) == expected.move
    assert explain(game._timeline.position, bots.tidy(game)) == expected
    assert game.snapshot() == before


def test_the_bot_scores_the_known_median():
    scores = [play_tidily(Game(seed=seed), 150, moves_per_deal=2).score for seed in range(60)]
    assert statistics.median(scores) == 3400


def test_asking_the_bot_is_an_assist():
    game = Game(seed=1)
    bots.tidy(game)
    assert game.assists == {"bot"}


@pytest.mark.parametrize("choice", ["01", 3, (0, 1, 2), False])
def test_a_bot_must_return_a_move_or_none(choice):
    with pytest.raises(IllegalMoveError, match=r"must return \(source, target\), or None"):
        play_choice(Game(seed=1), choice)


WAYS_TO_LOOK = {
    "itself": lambda game: game,
    "copy": lambda game: game.copy(),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "undo": lambda game: (game.deal(), game.undo()) and game,
}


@pytest.mark.parametrize("look", WAYS_TO_LOOK.values(), ids=WAYS_TO_LOOK)
@pytest.mark.parametrize("is_shown", [False, True])
def test_a_bot_that_deals_sees_only_the_deal_that_the_rules_show(look, is_shown):
    config = presets.RUSH.replace(show_next_deal=is_shown, starting_slots=10)
    game, seen = Game(config, seed=1), []

    def two_deals(trial):
        return [(trial.deal(), trial.slots)[1] for _ in range(2)]

    bot = parse_bot(lambda given: seen.append(two_deals(look(given))))
    hint_of(bot, game)
    list(play_turn(game, bot, 4))
    real = two_deals(game)
    assert seen[0] == seen[1]
    assert [mine == it for mine, it in zip(seen[0], real, strict=True)] == [is_shown, False]
