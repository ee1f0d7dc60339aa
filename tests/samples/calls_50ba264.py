"""The calls from which the release 50ba264 made the samples in `50ba264/`."""

import gymnasium

from coinrush_widget import Challenge, Game, GameConfig, actions, bots, events, lab, lens, tour
from tests.samples.released import BOTS, QUICK, environment, first_legal, play, raised_by

# Spelt out, so that a change to a preset doesn't change a sample's meaning.
CONFIGS = {
    "default": GameConfig(),
    "limits": GameConfig(merge_threshold=7, deal_batch_multiplier=1.5, move_limit=4, deal_limit=12),
    "every_field": GameConfig(
        tier_colors=["#102030", "#AABBCC"],
        tier_count=4,
        merge_threshold=5,
        deal_batch_multiplier=1.35,
        level_up_frequency=3,
        starting_slots=7,
        slot_capacity=13,
        score_multiplier=250,
        move_limit=2,
        deal_limit=30,
    ),
    "cramped": GameConfig(starting_slots=3, slot_capacity=8, merge_threshold=8),
}


def finished_challenge(player="李 Ada", bot="tidy"):
    return play(Challenge(CONFIGS["limits"], 7, "Week 3").start(player), bot)


def eventful_game():
    game = Game(CONFIGS["cramped"], seed=3, slots=[[1] * 6, [2, 1, 1], [2] * 7])
    game.move(1, 0)
    game.configure(merge_threshold=6, move_limit=3, tier_colors=["#000000"])
    game = play(play(game, deals=2).fork(9), deals=2)
    game.undo()
    return game


def errors():
    code = finished_challenge().to_code()
    return [
        raised_by(GameConfig, merge_threshold=12),
        raised_by(GameConfig, merge_threshold=99),
        raised_by(GameConfig, merge_treshold=8),
        raised_by(GameConfig.from_json, '{"tierCount": ?}'),
        raised_by(Game(seed=1).move, 0, 0),
        raised_by(Game.from_code, code[:-9]),
        raised_by(Challenge.from_code, "nonsense"),
        raised_by(tour.Tour("ada").start_stage, "atlantis", 0),
    ]


def all_events():
    return [
        events.DealStarted(2),
        events.Dealt(1, 2, 3),
        events.Moved(1, 0, 1, 2),
        events.Merged(0, 0, 1, 8, 2, 1, 100),
        events.Flew(0, 0, 2, 2, 2),
        events.Shuffled(((1, 2), ())),
        events.LeveledUp(2),
        events.UnlockedChanged(6),
        events.Configured(CONFIGS["limits"]),
        events.GameOver(700),
        events.Undone(),
    ]


def all_actions():
    configure = actions.Configure(CONFIGS["limits"])
    return [actions.Move(1, 0), actions.Deal(), configure, actions.Fork(9), actions.Shuffle()]


def hunt():
    hunt = lens.Hunt(seed=3, levels=lens.LEVELS[:3])
    hunt.click(*hunt.target, 2)
    hunt.tick(1)
    return hunt


def tour_values():
    campaign = tour.Tour("grace")
    run = campaign.start_stage("beijing", 0)
    while not (run.won or run.lost):
        move = bots.tidy(run.game)
        run.game.move(*move) if move else run.game.deal()
    return [run.goal, run.game.copy(), campaign.finish(run), campaign.albums()]


SEARCH = {"vary": ["merge_threshold", "starting_slots"], "max_deals": 9, "progress": False}
VALUES = {
    "configs": lambda: list(CONFIGS.values()),
    "challenge": lambda: Challenge(CONFIGS["every_field"], 2**64 - 1, "第3周"),
    "games": lambda: [finished_challenge(), eventful_game()],
    "events": all_events,
    "actions": all_actions,
    "errors": errors,
    "bots": lambda: [getattr(bots, name) for name in BOTS],
    "hunt": hunt,
    "levels": lambda: list(lens.LEVELS),
    "tour": tour_values,
    "policy": lambda: lab.policy(first_legal, "first"),
    "runs": lambda: [
        lab.simulate(CONFIGS["limits"], **QUICK),
        lab.simulate(start=eventful_game(), bot="planner", **QUICK),
        lab.simulate(bot=lab.policy(first_legal), **QUICK),
    ],
    "sweep": lambda: lab.sweep(merge_threshold=[6, 12], move_limit=[2, 3], **QUICK),
    "comparison": lambda: lab.compare(CONFIGS["limits"], CONFIGS["cramped"], **QUICK),
    "collection": lambda: lab.collect(
        [finished_challenge().to_code(), finished_challenge("Bo", "random").to_code(), "G1-AAAA"],
        progress=False,
    ),
    "tuning": lambda: lab.tune({"mean_level": 2}, games=100, **SEARCH),
    "sensitivity": lambda: lab.sensitivity("mean_score", samples=16, games=10, **SEARCH),
    "env": lambda: environment(CONFIGS["limits"], gymnasium.make),
    "vector_env": lambda: environment(CONFIGS["limits"], gymnasium.make_vec, 2),
}


# The judge has changed since.
STORED_ONLY = {
    "review": lambda: lab.review(finished_challenge(bot="random"), futures=32, progress=False),
}
COMPARABLE = "configs", "challenge", "events", "actions", "bots", "levels"
