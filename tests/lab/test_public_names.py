"""The lab's names are promises, so they are pinned here."""

import inspect

from coinrush_widget import Game, lab
from coinrush_widget.rush.bots.master import master_for

OPTIONS = "games seed max_deals curves threads executor progress"
SEARCH = "config vary bot moves_per_deal games seed max_deals threads executor progress"
MEASURES = (
    "median_score mean_score median_deals restricted_mean_deals mean_level mean_best_chain censored"
    " chains_per_deal mean_chains_of_3 chain_of_3_share median_first_merge merge_turn_share"
    " crowded_share"
)
ARGUMENTS = {
    "simulate": f"config start bot moves_per_deal {OPTIONS}",
    "sweep": f"config settings {OPTIONS}",
    "compare": f"config_a config_b bot moves_per_deal {OPTIONS}",
    "inspect": "game",
    "collect": "hand_ins challenge rules student encoding progress",
    "policy": "choose name",
    "tune": f"goals players {SEARCH}",
    "sensitivity": f"measure samples {SEARCH}",
    "review": "game judge seed futures threads progress",
    "train": "config seed games threads progress",
    "ladder": "config master seed threads progress",
}
MEMBERS = {
    "Runs": "games curves config bot seed moves_per_deal max_deals rules_version "
    "from_tables band median_curve survival hazard summary replay "
    "plot plot_survival plot_hazard plot_distribution",
    "GameReview": "expected skill luck table mistakes notes plot accuracy judge",
    "Ladder": "table depth low high master plot",
    "Tuning": "config met table changes alternatives",
    "Sensitivity": "table plot",
    "Sweep": "table runs left_out plot plot_measure plot_heatmap surface",
    "Comparison": "a b table plot plot_survival plot_differences "
    "plot_hazard curve_difference plot_curve_difference",
}


MEMBERS["Collection"] = (
    MEMBERS["Runs"] + " challenge rejected remarks ranking save_gradebook plot_class plot_progress"
    " answers first_games moves"
)


def test_functions_and_their_arguments():
    assert set(lab.__all__) == {*ARGUMENTS, *MEMBERS}
    for name, arguments in ARGUMENTS.items():
        assert set(inspect.signature(getattr(lab, name)).parameters) == set(arguments.split())


def test_members_and_columns():
    quick = {"moves_per_deal": (1, 2), "games": 1, "progress": False}
    sweep, comparison = lab.sweep(**quick), lab.compare(**quick)
    small = {"vary": "tier_count", "games": 100, "max_deals": 9, "progress": False}
    searches = (
        lab.tune({"mean_level": 1}, **small),
        lab.sensitivity("mean_score", samples=16, **small | {"vary": "merge_threshold"}),
    )
    for result in (
        *searches,
        comparison.a,
        sweep,
        comparison,
        lab.review(Game(), futures=32),
        lab.collect(Game()),
        lab.Ladder(master_for(Game().config), dict.fromkeys(["tidy"], lab.simulate(games=2))),
    ):
        public = {name for name in dir(result) if not name.startswith("_")}
        assert public == set(MEMBERS[type(result).__name__].split())
    summary = comparison.a.summary()
    assert list(summary.index) == list(sweep.table) == list(comparison.table.index)
    assert list(summary.index) == MEASURES.split()
    assert list(summary) == ["estimate", "low", "high"]
    assert list(comparison.table) == ["a", "b", "difference", "low", "high"]
