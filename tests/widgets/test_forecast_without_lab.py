"""The forecast of a base install and of the site, which plays on the readable engine."""

import asyncio
import queue
import threading
from functools import partial

import pytest

from coinrush_widget import GameConfig, Playground, bots, extras, presets
from coinrush_widget.core import jobs
from coinrush_widget.playground.forecast.simulations import (
    ReadableGames,
    Sample,
    last_deal,
    play_in_lab,
)
from tests.widgets.view import View, shown, states

PATIENCE = 120


def answer(job):
    answers = queue.Queue()
    jobs.start_here(job, lambda kind, value: kind != "progress" and answers.put(value))
    return answers.get(timeout=PATIENCE)


@pytest.mark.parametrize(
    ("config", "bot", "moves"),
    [
        (GameConfig(), "tidy", 4),
        (GameConfig(score_multiplier=75, deal_limit=12), "random", 2),
        (presets.RUSH, "tidy", presets.RUSH.move_limit),
        (GameConfig(merge_threshold=5), bots.tidy, 0),
        (presets.RUSH.replace(deal_limit=2), "expert", 2),
    ],
)
def test_its_figures_are_the_labs(config, bot, moves):
    readable = ReadableGames()
    for games in 1, 5, 20:
        sample = Sample(config, bot, moves, games, min(40, last_deal(config)))
        expected = answer(partial(play_in_lab, sample))
        assert expected["games"] == games
        assert answer(readable.job_for(sample)) == expected


@pytest.fixture
def no_lab(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _name: None)


def test_with_no_threads_it_refines_its_answer_while_the_board_is_played(no_lab, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    async def play():
        playground = Playground(seed=7, deal_limit=5)
        View(playground.forecast).send("watch")
        turns = 0
        while (shown(playground.forecast)["beginner"]["outlook"] or {}).get("games", 0) < 50:
            assert shown(playground.forecast)["beginner"]["problem"] is None
            turns += 1
            await asyncio.sleep(0)
        outlooks = [state["beginner"]["outlook"] for state in states(playground.forecast)]
        playground.close()
        return turns, list(dict.fromkeys(it["games"] for it in outlooks if it))

    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(jobs, "SLICE_SECONDS", -1)
    turns, sizes = asyncio.run(play())
    assert sizes == [5, 20, 50]
    assert turns > 50 * 5


def test_a_larger_sample_plays_no_game_again_and_a_bots_failure_is_its_answer():
    seeds = []

    def bot(game):
        seeds.append(game.seed)
        if game.seed == 6:
            raise SystemExit("enough")

    readable = ReadableGames()
    for games in 2, 5:
        answer(readable.job_for(Sample(GameConfig(), bot, 1, games, 2)))
    assert seeds == [0, 1, 2, 3, 4]
    assert "enough" in answer(readable.job_for(Sample(GameConfig(), bot, 1, 9, 2)))


def test_the_planner_says_that_it_needs_the_lab(no_lab):
    forecast = Playground(seed=7).forecast
    assert shown(forecast)["expert"]["needsLab"] is None
    forecast.bot = "planner"
    state = View(forecast).send("watch")
    assert (state["expert"]["needsLab"], state["beginner"]["needsLab"]) == (
        extras.why_no_lab(),
        None,
    )
    forecast.close()
