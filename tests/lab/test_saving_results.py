"""Results are data: they pickle without the user's code, and their tables export."""

import pickle

import pandas as pd
import pytest

from coinrush_widget import Game, GameConfig, bots, lab
from tests.lab.test_playtests import both, form

QUICK = {"games": 2, "max_deals": 6}
SEARCH = {"vary": "merge_threshold", "max_deals": 9}


class OurNamesOnly(pickle.Unpickler):
    """Opens a pickle as a Python would that has none of the tests' code."""

    def find_class(self, module, name):
        assert not module.startswith(("tests", "cloudpickle")), name
        return super().find_class(module, name)


class OwnGame(Game):
    pass


def own_bot(game):
    return bots.tidy(game)


def reopened(result, folder):
    (folder / "result.pickle").write_bytes(pickle.dumps(result))
    with (folder / "result.pickle").open("rb") as file:
        return OurNamesOnly(file).load()


@pytest.mark.parametrize(
    "bot", [own_bot, lambda game: None, lab.policy(lambda _, masks: masks.argmax(axis=1), "first")]
)
def test_runs_open_and_replay_without_their_bot(bot, tmp_path):
    runs = lab.simulate(start=OwnGame(seed=1), bot=bot, **QUICK)
    opened = reopened(runs, tmp_path)
    assert (repr(opened), opened.summary().attrs) == (repr(runs), runs.games.attrs)
    assert opened.replay(1).actions == runs.replay(1).actions
    assert opened.replay(1).score == runs.games["score"][1]


def moves(runs):
    return runs.games["moves"].mean()


CONFIGS = {"林": GameConfig(), 2: GameConfig(tier_count=5)}
RESULTS = {
    "runs": lambda: lab.simulate(seed=2**64 - 2, **QUICK),
    "sweep": lambda: lab.sweep(bot=["tidy", own_bot], move_limit=[2, None], **QUICK),
    "sweep of configs": lambda: lab.sweep(CONFIGS, **QUICK),
    "sweep of switches": lambda: lab.sweep(flying=[True, False], merge_threshold=[9, 11], **QUICK),
    "comparison": lambda: lab.compare(bot=("tidy", own_bot), **QUICK),
    "tuning": lambda: lab.tune({"mean_level": 1, moves: (3, None)}, games=100, **SEARCH),
    "sensitivity": lambda: lab.sensitivity(moves, samples=16, games=2, **SEARCH),
    "review": lambda: lab.review(lab.simulate(bot="random", **QUICK).replay(0), futures=32),
    "collection": lambda: both(form(plays_a=range(1, 6)))[0],
    "first games": lambda: both(form())[0].first_games(),
    "comparison of people": lambda: lab.compare(*both(form())),
}
TABLES = "games curves table left_out mistakes rejected ranking summary band median_curve survival"


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_opens_anywhere_and_its_tables_export(kind, tmp_path):
    result = reopened(RESULTS[kind](), tmp_path)
    names = [*TABLES.split(), "hazard", "curve_difference", "moves", "answers"]
    tables = [getattr(result, name) for name in names if hasattr(result, name)]
    assert tables
    for table in (table() if callable(table) else table for table in tables):
        table.to_parquet(tmp_path / "table.parquet")
        saved = pd.read_parquet(tmp_path / "table.parquet")
        assert (saved.shape, saved.attrs.keys()) == (table.shape, table.attrs.keys())
        table.to_csv(tmp_path / "table.csv")
        assert len(pd.read_csv(tmp_path / "table.csv")) == len(table)
        table.to_excel(tmp_path / "table.xlsx")
        assert table.reset_index().to_json(orient="records")


def test_a_tunings_table_holds_values_and_ranges_as_numbers():
    found = RESULTS["tuning"]()
    goals = found.table[["target", "at_least", "at_most"]].fillna(-1)
    assert goals.to_numpy().tolist() == [[1, 0.95, 1.05], [-1, 3, -1]]
    assert "at least 3" in repr(found)
