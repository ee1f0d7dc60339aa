"""What a hint says of a planned line, and that following hints gets somewhere."""

import pytest

from coinrush_widget import Game, presets
from coinrush_widget.rush.bots.hints import explain_line, hint_of
from coinrush_widget.rush.bots.master import master_for
from coinrush_widget.rush.bots.table import parse_bot
from tests.rush.playing import play_tidily

LINES = [
    ([[1] * 9, [1], [2] * 7, [2]], [(3, 2), (1, 0)], "setUpChain", 2),
    ([[1] * 9, [1], [2] * 8], [(1, 0)], "chain", 2),
    ([[1] * 9, [1, 3]], [(1, 2), (1, 0)], "setUpMerge", 10),
    ([[1] * 9, [1], [2] * 7, [2]], [(3, 2)], "wait", 8),
    ([[1] * 9, [1], [3], [3]], [(3, 2)], "holdBack", 0),
    ([[1] * 9, [1]], [], "holdAndDeal", 0),
    ([[1, 1], [2]], [(0, 1)], "stack", 2),
    ([[3], [1]], [(0, 1)], "makeRoom", 1),
    ([[2, 3], [1]], [(0, 1)], "uncover", 1),
    ([[3] * 4, [1] * 8], [(0, 1)], "shift", 2),
]


@pytest.mark.parametrize(("slots", "line", "reason", "count"), LINES)
def test_the_reason_is_what_the_line_does(slots, line, reason, count):
    hint = explain_line(Game(slots=slots)._timeline.position, tuple(line))
    assert (hint.reason, hint.count, hint.move) == (reason, count, line[0] if line else None)


def gets_somewhere(game, bot, keeps_the_plan):
    """Whether following hints leads to a merge or a deal."""
    score, sequel = game.score, None
    for _ in range(30):
        hint = hint_of(bot, game, sequel)
        if hint.move is None or game.score > score:
            return True
        game.move(*hint.move)
        sequel = hint.sequel if keeps_the_plan else None
    return False


def test_hints_without_a_move_limit_lead_to_a_merge_or_a_deal():
    narrow = parse_bot(master_for(presets.CLASSIC).with_width(1))
    games = [play_tidily(Game(seed=seed), deals=6) for seed in range(60)]
    assert not all(gets_somewhere(game.copy(), narrow, keeps_the_plan=False) for game in games)
    assert all(gets_somewhere(game, narrow, keeps_the_plan=True) for game in games)
