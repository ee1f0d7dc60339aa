"""The calls from which the release 6d3ff43 made the samples in `6d3ff43/`."""

import datetime

import gymnasium

from coinrush_widget import Challenge, Game, GameConfig, Master, Puzzle, actions, bots, lab
from tests.samples.released import (
    QUICK,
    SAMPLES,
    environment,
    first_legal,
    last_legal,
    play,
    raised_by,
)

# Spelt out, so that a change to a preset doesn't change a sample's meaning.
RUSH = GameConfig(merge_threshold=7, deal_batch_multiplier=1.5, move_limit=4)
SHORT = RUSH.replace(deal_limit=12)
CONFIGS = {
    "flat_chains": SHORT.replace(chain_bonus=1),
    "steep_chains": SHORT.replace(chain_bonus=3, coins_minted=3),
    "one_coin": SHORT.replace(coins_minted=1),
    "grounded": SHORT.replace(flying=False),
    "same_tier": SHORT.replace(same_tier_only=True),
    "more_moves": SHORT.replace(chain_refund=True, saved_moves=2, merge_threshold=5),
    "shown": SHORT.replace(show_next_deal=True),
    "all_but_flying": SHORT.replace(
        chain_bonus=3,
        coins_minted=3,
        same_tier_only=True,
        chain_refund=True,
        saved_moves=2,
        show_next_deal=True,
        tier_count=4,
        merge_threshold=5,
    ),
}
MIXED = CONFIGS["all_but_flying"]
DATES = "2026-12-27", "2026-12-28", "2026-12-30", "2027-06-15", "2028-02-29", "2040-01-01"


def small_master():
    """The master that `lab.train(MIXED, games=300)` gave."""
    return Master.load(SAMPLES / "6d3ff43/small.master")


def finished_challenge(player="李 Ada", bot="tidy", config=MIXED):
    return play(Challenge(config, 7, "Week 4").start(player), bot)


def eventful_game():
    game = play(Game(CONFIGS["shown"], seed=3), deals=3)
    game.configure(chain_bonus=3, coins_minted=1, flying=False, saved_moves=1)
    game = play(play(game, deals=2).fork(9), deals=2)
    game.undo()
    return game


def events_of_a_game():
    game, seen = Game(MIXED, seed=7), []
    game.subscribe(seen.extend)
    play(game, "planner", deals=3).configure(chain_bonus=1)
    return seen


def puzzles():
    dailies = [Puzzle.daily(datetime.date.fromisoformat(date)) for date in DATES]
    return [*map(Puzzle.get, (1, 12, 13, 362, 363, 1461)), *dailies]


def solved_puzzle():
    game = Puzzle.get(2).start()
    for move in Puzzle.get(2).solution:
        game.move(*move)
    return game


def with_a_saved_master():
    master = small_master().with_width(2)
    return [
        master,
        lab.simulate(MIXED, bot=master, **QUICK),
        lab.sweep(MIXED, bot=["tidy", master], **QUICK),
        lab.review(finished_challenge(bot="random"), judge=master, progress=False),
    ]


def with_the_shipped_master():
    game = finished_challenge(config=SHORT)
    return [
        lab.simulate(SHORT, bot="master", **QUICK),
        lab.review(game, judge="master", progress=False),
    ]


def collections():
    """On pandas 2 the release ranked Cy, who has no game. The description omits that fault."""
    ada, bo = finished_challenge(), finished_challenge("Bo", "random")
    own = [play(Game(MIXED, seed=seed)) for seed in (1, 2)]
    return [
        lab.collect({"Ada": ada.to_code(), "Bo": bo.to_code(), "Cy": "G2-AAAA"}, progress=False),
        lab.collect({"Ada": own}, rules=MIXED, progress=False),
    ]


SEARCH = {"vary": ["merge_threshold", "starting_slots"], "max_deals": 9, "progress": False}
VALUES = {
    "configs": lambda: list(CONFIGS.values()),
    "challenge": lambda: Challenge(MIXED, 2**64 - 1, "第4周"),
    "games": lambda: [finished_challenge(), eventful_game(), solved_puzzle()],
    "events": events_of_a_game,
    "actions": lambda: [actions.Configure(MIXED)],
    "errors": lambda: [
        raised_by(GameConfig, chain_bonus=9),
        raised_by(Game(CONFIGS["same_tier"], slots=[[1], [2]]).move, 0, 1),
        raised_by(Puzzle.get, 0),
    ],
    "bots": lambda: [bots.random, bots.tidy, bots.planner, bots.master],
    "puzzles": puzzles,
    "policy": lambda: lab.policy(first_legal, "first"),
    "runs": lambda: [
        *(lab.simulate(MIXED, bot=bot, **QUICK) for bot in ("random", "tidy", "planner")),
        lab.simulate(start=eventful_game(), bot="planner", **QUICK),
        lab.simulate(MIXED, bot=last_legal, **QUICK),
        lab.simulate(MIXED, bot=lab.policy(first_legal), **QUICK),
    ],
    "sweep": lambda: lab.sweep(
        SHORT, flying=[True, False], coins_minted=[1, 3], bot="tidy", **QUICK
    ),
    "comparison": lambda: lab.compare(SHORT, MIXED, bot="tidy", **QUICK),
    "env": lambda: environment(MIXED, gymnasium.make),
    "vector_env": lambda: environment(MIXED, gymnasium.make_vec, 2),
}
# A later release may compute these better, but must open what this one computed.
STORED_ONLY = {
    "saved_master": with_a_saved_master,
    "shipped_master": with_the_shipped_master,
    "ladder": lambda: lab.ladder(RUSH.replace(tier_count=4, deal_limit=3), progress=False),
    "review": lambda: lab.review(finished_challenge(bot="random"), futures=32, progress=False),
    "collections": collections,
    "tuning": lambda: lab.tune(
        {"mean_level": 2, "mean_score": (1000, 9000)}, config=MIXED, games=100, **SEARCH
    ),
    "sensitivity": lambda: lab.sensitivity(
        "mean_score", config=MIXED, samples=16, games=10, **SEARCH
    ),
}
COMPARABLE = "configs", "challenge", "events", "actions", "bots", "puzzles"

# The documented calls that earlier releases lacked.
NEW_CALLS = """:Master.__call__ :Master.load :Master.plot :Master.save :Master.serves
    :Master.with_width :Puzzle.daily :Puzzle.get :Puzzle.start :played_games .bots:master
    .lab:Collection.plot_progress .lab:Ladder.plot .lab:ladder .lab:train"""
