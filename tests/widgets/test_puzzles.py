"""Puzzles on a board: the moves, tries and hints, what is kept, and the game that waits."""

import datetime
import sqlite3
from dataclasses import replace

import pytest

from coinrush_widget import (
    Challenge,
    CoinRush,
    ConfigError,
    Game,
    IllegalMoveError,
    Playground,
    Puzzle,
    played_games,
    presets,
)
from coinrush_widget.core import store
from coinrush_widget.rush.actions import moves_among
from coinrush_widget.rush.puzzles.play import PuzzlePlay
from coinrush_widget.rush.puzzles.puzzle import numbers_in
from coinrush_widget.rush.saved.puzzle_log import read_entries
from coinrush_widget.site.browser.merging import merge
from tests.rush.playing import play_to_the_end
from tests.widgets.view import View, shown, states

FIRST = Puzzle.get(1)


def stored(board):
    store.flush()
    return shown(board)


def solve(board):
    for move in board._session.mode.puzzle.puzzle.solution:
        board.move(*move)


def miss(board):
    while board._session.mode.puzzle.outcome is None:
        moves = board.game.legal_moves()
        board.move(*next(it for it in moves if len(board.game.copy().move(*it)) == 1))


def test_a_cell_acts_on_the_puzzle_and_is_held_to_its_moves():
    board = CoinRush(FIRST)
    assert (board.game.slots, board.game.config) == (FIRST.start().slots, FIRST.config)
    assert shown(board)["movesLeft"] == FIRST.moves
    for act in board.deal, board.autoplay:
        with pytest.raises(IllegalMoveError, match="puzzle"):
            act()
    assert View(board).refusal("deal") == "illegal"
    miss(board)
    assert set("".join(shown(board)["targets"])) == {"N"}
    with pytest.raises(IllegalMoveError, match=f"allows {FIRST.moves} moves"):
        board.move(*board.game.legal_moves()[0])
    board.undo()
    board.redo()
    board.new_game()
    solve(board)
    puzzle = stored(board)["puzzle"]
    assert (board.score, puzzle["outcome"], puzzle["tries"]) == (FIRST.target, "solve", 2)
    assert played_games() == []


def test_going_past_the_moves_on_the_game_itself_solves_nothing():
    board = CoinRush(FIRST)
    board.game.deal()
    assert shown(board)["puzzle"]["outcome"] == "miss"
    board.new_game()
    assert board.game.actions == ()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"seed": 1}, "not both"), ({"move_limit": 9}, "fixed"), ({"player": "A"}, "goes with")],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ConfigError, match=message):
        CoinRush(FIRST, **arguments)


def test_the_players_game_waits_and_stays_in_its_file(tmp_path):
    board = CoinRush(seed=7, keep=tmp_path / "game.json")
    board.deal()
    own, view = board.game, View(board)
    view.send("open_puzzle", which="first")
    solve(board)
    assert view.send("open_puzzle", which="next")["puzzle"]["number"] == 2
    view.send("start_tutorial")
    assert view.send("end_tutorial")["play"]["dailyLeavesPlay"]
    again = CoinRush(seed=7, keep=tmp_path / "game.json")
    assert (again.game, again._session.own_game) == (board.game, own)
    assert "puzzle" not in view.send("close_puzzle")
    assert (board.game, len(own.actions), own.assists) == (own, 1, set())


def test_a_move_for_the_game_is_not_played_in_a_puzzle_that_another_view_opened(board, view):
    seen = shown(board)["revision"]
    View(board, "two").send("open_puzzle", which="first")
    assert view.refusal("move", seen=seen, source=1, target=0) == "stale"


def test_the_panel_is_locked_during_a_puzzle_and_then_shows_the_games_rules():
    playground = Playground(seed=7, merge_threshold=9, forecast=False)
    view = View(playground.board)
    view.send("open_puzzle", which="daily")
    with pytest.raises(ConfigError, match="in a puzzle"):
        playground.board.configure(merge_threshold=8)
    view.send("close_puzzle")
    assert (playground.merge_threshold, playground.board.game.actions) == (9, ())


def test_the_panel_asks_before_it_replaces_the_game_behind_a_puzzle():
    playground = Playground(seed=7, merge_threshold=9, forecast=False)
    playground.board.deal()
    own, box = playground.board.game, playground._panel.seed
    View(playground.board).send("open_puzzle", which="first")
    box.new_seed.click()
    assert playground.board._session.own_game is own
    box.confirm.click()
    assert (playground.merge_threshold, "puzzle" in shown(playground.board)) == (9, False)
    assert playground.board.game is not own


@pytest.mark.parametrize("number", [*numbers_in("course"), *numbers_in("daily")[:7]])
def test_hints_lead_to_the_target_in_counted_steps(number):
    puzzle = Puzzle.get(number)
    board = CoinRush(puzzle)
    assert (board.hint(), shown(board)["puzzle"]["hint"]["step"]) == (None, "chain")
    for _ in range(puzzle.moves):
        assert (board.hint(), shown(board)["puzzle"]["hint"]["move"]) == (None, None)
        board.hint()
        board.move(*board.hint())
    result = shown(board)["puzzle"]
    assert (result["outcome"], result["hints"]) == ("solve", 1 + 2 * puzzle.moves)


def test_a_hint_that_only_says_to_undo_is_free():
    board = CoinRush(FIRST)
    miss(board)
    board.hint()
    board.hint()
    puzzle = shown(board)["puzzle"]
    assert (puzzle["hint"]["step"], puzzle["hints"]) == ("astray", 1)


def test_tries_outlast_the_board_and_the_first_solve_stands():
    miss(CoinRush(FIRST))
    solve(CoinRush(FIRST))
    board = CoinRush(FIRST)
    miss(board)
    state = stored(board)
    assert (state["puzzle"]["tries"], state["play"]["puzzles"]["next"]) == (2, 2)
    assert [it.kind for it in read_entries()] == ["miss", "solve"]


def test_a_solve_waits_for_a_locked_store():
    board = CoinRush(FIRST)
    store.set_flag("made")
    other = sqlite3.connect(store.database_path(), isolation_level=None)
    other.execute("BEGIN EXCLUSIVE")
    solve(board)
    assert View(board).send("open_puzzle", which="first")["puzzle"]["number"] == 2
    other.close()
    store.flush(wait=True)
    assert [it.kind for it in read_entries()] == ["solve"]


def test_the_puzzle_or_the_rush_keeps_the_streak(go_to_day):
    board = CoinRush(Puzzle.daily())
    view = View(board)

    def today():
        view.send("look_up_today")
        play = stored(board)["play"]
        return play["today"]["streak"], play["puzzles"]["daily"]["isSolved"]

    solve(board)
    assert stored(board)["play"]["today"]["streak"] == 1
    go_to_day(11)
    assert today() == (1, False)
    play_to_the_end(CoinRush(Challenge.daily()).game)
    assert today() == (2, False)
    go_to_day(12)
    view.send("open_puzzle", which="daily")
    go_to_day(13)
    solve(board)  # Begun before midnight.
    assert today() == (3, False)
    solve(CoinRush(Puzzle.daily(datetime.date(2027, 1, 14))))
    go_to_day(14)
    assert today() == (0, False)


def test_the_logs_of_two_tabs_merge():
    path = store.database_path()

    def after(play, content):
        path.write_bytes(content)
        play(CoinRush(FIRST))
        store.flush()
        return path.read_bytes()

    store.set_flag("made")
    base = path.read_bytes()
    ours, theirs = after(miss, base), after(solve, after(miss, base))
    path.write_bytes(merge(base, ours, theirs))
    assert stored(CoinRush(FIRST))["puzzle"]["tries"] == 3


def test_a_results_shape_has_the_longest_chain_of_each_turn():
    rules = presets.CLASSIC.replace(deal_limit=2)
    board = CoinRush(Game(rules, slots=[[1] * 9, [1], [2] * 8], seed=1))
    board.move(1, 0)
    play_to_the_end(board.game)
    first, *later = shown(board)["play"]["result"]["shape"]
    assert (first, set(later)) == (2, {0})


@pytest.mark.parametrize("is_written", [False, True])
def test_a_miss_on_another_board_is_on_the_card_of_the_solve(is_written):
    one, other = CoinRush(Puzzle.daily()), CoinRush(Puzzle.daily())
    miss(one)
    if is_written:
        store.flush()
    solve(other)
    cards = [state["puzzle"] for state in states(other) if state.get("puzzle", {}).get("outcome")]
    assert {card["tries"] for card in cards} == {2}


def test_a_hint_that_is_taken_again_is_counted_once():
    board = CoinRush(FIRST)
    view = View(board)
    view.send("hint")
    view.send("close_puzzle")
    view.send("open_puzzle", which="first")
    assert [view.send("hint")["puzzle"]["hints"] for _ in range(2)] == [1, 2]
    later = View(CoinRush(FIRST))
    assert [later.send("hint")["puzzle"]["hints"] for _ in range(3)] == [2, 2, 3]


@pytest.mark.parametrize("number", [1, 0, 10**6])
def test_a_home_made_puzzle_has_no_effect_on_the_course(number):
    board = CoinRush(replace(Puzzle.get(2), number=number))
    miss(board)
    board.new_game()
    solve(board)
    state = stored(board)
    puzzle = state["puzzle"]
    assert (puzzle["number"], puzzle["tries"], puzzle["isSolved"]) == (None, 2, True)
    assert (state["play"]["puzzles"]["next"], read_entries()) == (1, [])


def winning_lines(game, puzzle):
    if game.score >= puzzle.target:
        yield moves_among(game.actions)
    elif len(game.actions) < puzzle.moves:
        for move in game.legal_moves():
            after = game.copy()
            after.move(*move)
            yield from winning_lines(after, puzzle)


def test_hints_say_to_undo_exactly_when_no_line_wins():
    puzzles = [Puzzle.get(number) for number in numbers_in("course")]
    strays = 0
    for puzzle in [puzzle for puzzle in puzzles if puzzle.moves == 2]:
        winners = {line[0] for line in winning_lines(puzzle.start(), puzzle)}
        strays += len(winners - set(puzzle.solution))
        play = PuzzlePlay(puzzle, puzzle.config.tier_colors, lambda _entry: None)
        play.give_hint()
        for move in play.game.legal_moves():
            play.game.move(*move)
            assert (play.give_hint().step == "source") == (move in winners)
            play.start_over()
    assert strays > 0


def test_the_course_lists_its_stars_and_a_puzzle_can_be_played_again(board, view):
    view.send("open_course_puzzle", puzzle=3)
    board.hint()
    solve(board)
    assert not shown(board)["puzzle"]["isPractice"]
    view.send("open_course_puzzle", puzzle=3)
    solve(board)
    state = stored(board)
    assert (state["puzzle"]["stars"], state["puzzle"]["isPractice"]) == (2, True)
    assert state["play"]["puzzles"]["stars"] == [0, 0, 2] + [0] * 9
    assert view.refusal("open_course_puzzle", puzzle=13) == "illegal"
