"""The master as a judge: python -m benchmarks.judge [first seed]

Five players of rising strength are reviewed, and playouts check the turns that are called mistakes.
"""

import itertools
import random
import statistics
import sys
import time
from collections.abc import Sequence

import numpy as np

from coinrush_widget import Game, bots, lab, presets
from coinrush_widget.core.jobs import Job
from coinrush_widget.lab.compiled.master import scratch
from coinrush_widget.lab.compiled.playouts import CURVE_POINT, RESULT, play_with_master
from coinrush_widget.lab.compiled.state import rulebook, states_of
from coinrush_widget.lab.reviews import GameReview
from coinrush_widget.lab.running.workers import new_stop_flag
from coinrush_widget.rush.actions import Line
from coinrush_widget.rush.bots.master import master_for
from coinrush_widget.rush.history import LAST_DEAL, Turn, after, turns_of
from coinrush_widget.rush.review.accounting import Gap
from coinrush_widget.rush.review.findings import sketch_game
from coinrush_widget.rush.review.master_judge import judge_for

MASTER = master_for(presets.RUSH)
GAMES, SKETCHED, CHECKED_TURNS, PLAYOUTS = 20, 3, 30, 300
CARELESS = "tidy, 20% random"


def careless_game(seed: int) -> Game:
    game, chance = Game(presets.RUSH, seed=seed), random.Random(seed)
    while not game.over:
        move, moves = bots.tidy(game), game.legal_moves()
        move = chance.choice(moves) if moves and chance.random() < 0.2 else move
        game.move(*move) if move else game.deal()
    return game


def master_game(width: int, seed: int) -> Game:
    """Played with the judge's compiled search, since `Runs.replay` would search in plain Python."""
    game = Game(presets.RUSH, seed=seed)
    judge = judge_for(game.timeline, 0, MASTER.with_width(width))
    while not game.over:
        for move in judge.lines(game.timeline)[0]:
            game.move(*move)
        game.deal()
    return game


def games_of_players(first_seed: int) -> dict[str, list[Game]]:
    seeds = range(first_seed, first_seed + GAMES)
    games = {CARELESS: list(map(careless_game, seeds))}
    for bot in "tidy", "planner":
        runs = lab.simulate(presets.RUSH, bot=bot, games=GAMES, seed=first_seed, progress=False)
        games[bot] = [runs.replay(number) for number in range(GAMES)]
    for width in 4, MASTER.width:
        games[f"master at width {width}"] = [master_game(width, seed) for seed in seeds]
    return games


def mean_and_error(values: Sequence[float], digits: int = 0) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):,.{digits}f} ± {error:,.{digits}f}"


def review_all(player: str, games: Sequence[Game]) -> list[GameReview]:
    reviews, seconds, began = [], [], time.process_time()
    for game in games:
        start = time.perf_counter()
        reviews.append(lab.review(game, judge="master", progress=False))
        seconds.append(time.perf_counter() - start)
    mistakes, turns = sum(len(it.mistakes) for it in reviews), sum(len(it.table) for it in reviews)
    print(
        f"{player}: median score {statistics.median(it.score for it in games):,.0f}; "
        f"accuracy {mean_and_error([it.accuracy for it in reviews], 1)}; "
        f"{mistakes / turns:.1%} of {turns} turns are mistakes; "
        f"luck {mean_and_error([it.luck for it in reviews])}; "
        f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s, "
        f"mean processor time {(time.process_time() - began) / len(games):.2f} s"
    )
    return reviews


def measure_sketch(game: Game, review: GameReview) -> None:
    """Processor time, since a sketch runs on one thread and waits for nothing."""
    reports, pauses = [], [time.process_time()]
    job = Job(lambda _, findings: reports.append((time.process_time(), findings["accuracy"])))
    pauses += (time.process_time() for _ in sketch_game(game, 0, MASTER, job))
    (first, accuracy), began = reports[0], pauses[0]
    longest = max(b - a for a, b in itertools.pairwise(pauses))
    print(
        f"  without the lab: accuracy {accuracy:.0f} for {review.accuracy:.0f}; "
        f"first findings {first - began:.1f} s, all {pauses[-1] - began:.1f} s, "
        f"longest step {1000 * longest:.0f} ms"
    )


def playouts(turn: Turn, line: Line, first_seed: int) -> list[float]:
    """Final scores if `line` ends the turn, and the master plays on at width 1."""
    moves = presets.RUSH.move_limit
    states = states_of(after(turn.start, line).position).repeat(2)
    states["turn_moves"] = moves  # `lab.simulate` would let the bot use the moves that were left.
    results, no_curve = np.zeros(PLAYOUTS, RESULT), np.zeros(0, CURVE_POINT)
    results["seed"] = first_seed + np.arange(PLAYOUTS)
    search = scratch(MASTER.net_for(presets.RUSH, moves), 1)
    play_with_master(
        states,
        rulebook(presets.RUSH),
        moves,
        LAST_DEAL,
        results,
        no_curve,
        new_stop_flag(),
        *search,
    )
    scores: list[float] = results["score"].tolist()
    return scores


def check_mistakes(mistakes: list[tuple[Turn, Line]], seed: int) -> None:
    gaps = [
        Gap.between(playouts(turn, better, seed), playouts(turn, turn.moves, seed))
        for turn, better in random.Random(seed).sample(mistakes, min(CHECKED_TURNS, len(mistakes)))
    ]
    confirmed = sum(it.points > 2 * it.error for it in gaps)
    backwards = sum(it.points < -2 * it.error for it in gaps)
    print(f"  of {len(gaps)} mistakes, {confirmed} confirmed and {backwards} reversed")


def main(first_seed: int = 1000) -> None:
    lab.review(Game(presets.RUSH), judge="master", progress=False)  # Compiles, or loads the cache.
    for player, games in games_of_players(first_seed).items():
        reviewed = list(zip(games, review_all(player, games), strict=True))
        for game, review in reviewed[:SKETCHED]:
            measure_sketch(game, review)
        mistakes = [
            (turn, review.mistakes["better"][index])
            for game, review in reviewed
            for index, turn in enumerate(turns_of(game.timeline))
            if index in review.mistakes.index
        ]
        check_mistakes(mistakes, first_seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
