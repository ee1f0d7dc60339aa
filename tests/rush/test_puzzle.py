import datetime
import hashlib
import itertools
import pickle
import random
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest

from coinrush_widget import ConfigError, Puzzle, bots, presets
from coinrush_widget.events import Merged, Moved
from coinrush_widget.rush import challenge, rules
from coinrush_widget.rush.puzzles.puzzle import Idea, next_puzzle, numbers_in, pool_of

POOLS = "course", "free", "daily"
PUZZLES = [Puzzle.get(number) for pool in POOLS for number in numbers_in(pool)]
MONDAY = datetime.date(2026, 12, 28)


def digest(values):
    return hashlib.sha256(repr(list(values)).encode()).hexdigest()[:16]


def days_from(first, count):
    return [first + datetime.timedelta(it) for it in range(count)]


def test_a_number_keeps_its_puzzle_in_every_release():
    """Never change this digest. New puzzles take new numbers."""
    puzzles = map(Puzzle.get, range(1, 1462))
    facts = ((it.number, it.config.rules, it.slots, it.moves, it.target) for it in puzzles)
    assert digest(facts) == "394c7347d36fcbe3"


def test_a_date_keeps_its_puzzle_in_every_release():
    """Never change this digest. It spans dates before and after the first three years."""
    days = days_from(datetime.date(2024, 1, 1), 4000)
    assert digest(Puzzle.daily(day).number for day in days) == "3eff5a0d8356d7aa"


def test_the_pools_share_out_the_numbers():
    assert [it.number for it in PUZZLES] == list(range(1, len(PUZZLES) + 1))
    assert Counter(pool_of(it.number) for it in PUZZLES) == {
        "course": 12,
        "free": 350,
        "daily": 1099,
    }


def test_no_two_puzzles_differ_only_by_the_order_of_their_slots():
    assert len({tuple(sorted(filter(None, it.slots))) for it in PUZZLES}) == len(PUZZLES)


def test_every_solution_reaches_its_target_with_a_chain():
    for puzzle in PUZZLES:
        game = puzzle.start()
        assert game.config == presets.RUSH
        assert game.score == 0, puzzle
        assert game.slots[: game.snapshot()["unlocked"]] == puzzle.slots
        for move in puzzle.solution:
            game.move(*move)
        assert 2 <= len(puzzle.solution) == puzzle.moves <= 4
        assert game.score == puzzle.target, puzzle
        assert game.statistics()["best_chain"] >= 3, puzzle


def test_tidy_solves_none():
    for puzzle in PUZZLES:
        game = puzzle.start()
        for _ in range(puzzle.moves):
            if move := bots.tidy(game):
                game.move(*move)
        assert game.score < puzzle.target, puzzle


def after_one_more_move(positions):
    """Every position that a legal move leads to, once each. Nothing is pruned."""
    reached = {}
    for position in positions:
        for move in rules.legal_moves(position):
            after = position.copy()
            rules.move(after, *move)
            reached[tuple(map(tuple, after.slots)), after.score, after.best_chain] = after
    return reached.values()


def sample_to_prove():
    """The course, and a seeded few of each length: plain Python is slow on long, wide ones."""
    chance, sample = random.Random(0), PUZZLES[:12]
    for moves, most_slots, count in (2, 15, 30), (3, 7, 8), (4, 6, 2):
        fitting = [it for it in PUZZLES[12:] if it.moves == moves and len(it.slots) <= most_slots]
        sample += chance.sample(fitting, count)
    return sample


@pytest.mark.parametrize("puzzle", sample_to_prove(), ids=lambda it: str(it.number))
def test_a_plain_search_proves_the_puzzle(puzzle):
    positions = [puzzle.start()._timeline.position]
    for _ in range(puzzle.moves):
        assert max(it.score for it in positions) < puzzle.target
        positions = after_one_more_move(positions)
    assert max(it.score for it in positions) == puzzle.target
    solved = [it for it in positions if it.score == puzzle.target]
    assert min(it.best_chain for it in solved) >= 3
    assert len({repr(it.slots) for it in solved}) <= 2


def twists_in(puzzle):
    game, twists = puzzle.start(), set()
    for count, (source, target) in enumerate(puzzle.solution, 1):
        before = game._timeline.position
        moved, *events = game.move(source, target)
        assert isinstance(moved, Moved)
        steps = sum(isinstance(it, Merged) for it in events)
        could_merge = (
            not steps and max(it.score for it in after_one_more_move([before])) > before.score
        )
        found = {
            "hold": could_merge,
            "stack": before.slots[target][-1:] not in ([], [moved.tier]),
            "split": not steps and moved.count < before.front_run(source),
            "early merge": steps and count < puzzle.moves,
            "long chain": steps > 3,
        }
        twists |= {name for name, is_found in found.items() if is_found}
    return twists


def test_a_grade_counts_the_moves_and_the_twists_of_the_solution():
    for puzzle in PUZZLES[::10]:
        base = {2: 1, 3: 2, 4: 4}[puzzle.moves]
        assert puzzle.grade == min(7, base + len(twists_in(puzzle))), puzzle


def test_only_the_course_has_ideas_and_it_is_small():
    course, others = PUZZLES[:12], PUZZLES[12:]
    assert tuple(it.idea for it in course) == get_args(Idea)
    assert {it.idea for it in others} == {None}
    assert all(len(it.slots) <= 6 and it.moves <= 3 for it in course)


def test_the_view_words_every_idea():
    english = (Path(__file__).parents[2] / "js/src/words/en/board.ts").read_text(encoding="utf-8")
    section = english.partition("export const puzzleIdeas")[2].partition("};")[0]
    assert tuple(re.findall(r"^  (\w+):", section, re.MULTILINE)) == get_args(Idea)


@pytest.mark.parametrize(
    "first", [datetime.date.min, MONDAY, datetime.date(2028, 6, 9), datetime.date(9996, 1, 1)]
)
def test_three_years_have_no_repeat_and_each_weekday_has_its_grade(first):
    days = days_from(first, 1096)
    puzzles = [Puzzle.daily(day) for day in days]
    assert len(set(puzzles)) == len(days)
    assert [it.grade for it in puzzles] == [day.isoweekday() for day in days]
    assert {pool_of(it.number) for it in puzzles} == {"daily"}


def test_the_daily_is_todays_and_ignores_the_time_of_day(monkeypatch):
    monkeypatch.setattr(challenge, "today", lambda: MONDAY)
    late = datetime.datetime(2026, 12, 28, 23, 59)
    assert Puzzle.daily() == Puzzle.daily(late) == Puzzle.get(363)


@pytest.mark.parametrize("number", [0, -1, len(PUZZLES) + 1, 1.5, True, "1", None])
def test_a_bad_number_is_refused_with_the_range(number):
    with pytest.raises(
        ConfigError, match=f"number must be a whole number from 1 to {len(PUZZLES)}"
    ):
        Puzzle.get(number)


def test_a_bad_date_is_refused():
    with pytest.raises(ConfigError, match=r"date must be a datetime\.date, not '2027-01-01'"):
        Puzzle.daily("2027-01-01")


def test_the_game_does_not_hold_a_player_to_the_moves():
    puzzle = Puzzle.get(1)
    game = puzzle.start()
    for _ in range(puzzle.moves + 1):
        game.move(*game.legal_moves()[0])
    game.deal()
    assert puzzle.start().actions == ()


def test_a_puzzle_survives_pickling():
    assert pickle.loads(pickle.dumps(Puzzle.get(20))) == Puzzle.get(20)


@pytest.mark.parametrize(
    ("after", "solved", "expected"),
    [
        (None, set(), 1),
        (None, {1, 2, 4}, 3),
        (3, {4}, 5),
        (12, set(), 13),
        (362, {1}, 2),
        (363, {1}, 2),
        (5, set(range(1, 363)) - {5}, 5),
    ],
)
def test_the_next_puzzle_is_the_next_unsolved_one(after, solved, expected):
    assert next_puzzle(after, solved).number == expected


def test_there_is_no_next_puzzle_once_all_are_solved():
    assert next_puzzle(7, set(itertools.chain(numbers_in("course"), numbers_in("free")))) is None
