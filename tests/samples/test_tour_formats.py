"""City Tour's stored files must always open. Never regenerate a sample; add one beside it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from coinrush_widget import Game, actions, best_scores
from coinrush_widget.core.store import has_flag
from coinrush_widget.tour import Tour
from tests.tour.playing import clear

SAMPLES = Path(__file__).parent


def restore(home, sample):
    home.mkdir()
    with closing(sqlite3.connect(home / "coinrush.sqlite3")) as connection:
        connection.executescript((SAMPLES / sample).read_text(encoding="utf-8"))


def test_a_version_1_store_takes_a_profile_and_keeps_its_scores(home):
    restore(home, "v1/statistics.sql")
    assert clear(Tour("ada"), 1).cleared == ["beijing"]
    assert [row["score"] for row in best_scores()] == [5700, 2700]
    assert has_flag("tutorial_offered")


@pytest.mark.parametrize("sample", ["v2/store.sql", "v1/profile.json"])
def test_a_profile(home, sample):
    tour = Tour("李 Ada")
    restore(home, sample) if sample.endswith("sql") else tour.import_profile(SAMPLES / sample)
    assert (tour.cleared, tour.team, tour.shuffles) == (["beijing", "kyoto"], "kyoto", 1)
    assert [album.owned for album in tour.albums().values()] == [9, 16, 2]


def test_a_city():
    tour = clear(Tour(cities=SAMPLES / "v1" / "cities"), 7)
    assert (tour.cleared[-1], tour.albums()["cats"].entries[-1].name) == ("porto", "Sardinha")


def test_a_game_with_a_shuffle(tmp_path):
    game = Game.load(SAMPLES / "v2" / "game.json")
    assert (game.actions[3], game.score, game.slots[:3]) == (
        actions.Shuffle(),
        2300,
        ((1, 1, 1, 1, 1), (4, 4), ()),
    )
    game.save(tmp_path / "game.json")
    written, frozen = (it.joinpath("game.json").read_bytes() for it in (tmp_path, SAMPLES / "v2"))
    assert json.loads(written) == json.loads(frozen)
