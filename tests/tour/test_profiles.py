import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from coinrush_widget.tour import Tour, TourError
from tests.tour.playing import clear, earn_a_shuffle, play

ROOT = Path(__file__).parents[2]


def everything(tour):
    stars = [tour.stars(city) for city in tour.cities]
    return stars, tour.unlocked, tour.team, tour.shuffles, tour.albums()


@pytest.mark.parametrize(
    "name", ["李雷", "Robert'); DROP TABLE wins;--", "../<b>x", "مريم", "👩‍🚀"]
)
def test_a_name_is_only_text(name, home):
    Tour(name).join_team("beijing")
    assert [row["profile"] for row in Tour().standings()] == [name]
    assert [path.name for path in home.iterdir()] == ["coinrush.sqlite3"]


def test_a_name_is_the_same_however_it_is_typed():
    Tour("Zoe\u0308 ").join_team("beijing")
    assert (Tour("Zo\u00eb").team, Tour("Zoe").team) == ("beijing", None)


@pytest.mark.parametrize("name", ["", "  ", "a" * 101, "two\nlines", "\ud800"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(TourError, match="a profile's name"):
        Tour(name)


def test_export_reset_and_import(travelled, tmp_path):
    earn_a_shuffle(earn_a_shuffle(travelled)).join_team("kyoto")
    travelled.start_stage("beijing", 0).shuffle()
    other = clear(Tour("bo"), 1)
    before, others, path = everything(travelled), everything(other), tmp_path / "ada.json"
    travelled.export_profile(path)
    travelled.reset_profile()
    assert everything(travelled) == everything(Tour("new"))
    # As Notepad would save it, with times as people type them.
    text = re.sub(r"(\d)T(\d)", r"\1 \2", path.read_text("utf-8"))
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    for tour in (travelled, travelled, Tour("copy")):
        tour.import_profile(path)
        assert everything(tour) == before
    assert everything(other) == others


def test_an_import_loses_progress_only_when_told_to(tour, tmp_path):
    tour.export_profile(tmp_path / "blank.json")
    tour.join_team("beijing")
    with pytest.raises(TourError, match="replace=True"):
        tour.import_profile(tmp_path / "blank.json")
    assert tour.team == "beijing"
    tour.import_profile(tmp_path / "blank.json", replace=True)
    assert tour.team is None


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda it: it.update(format="coinrush-game"), "not a profile"),
        (lambda it: it.update(version=2), "newer release"),
        (lambda it: it.pop("wins"), "wins is missing"),
        (
            lambda it: it.update(shuffles_spent=1),
            "shuffles_spent must be a whole number from 0 to 0",
        ),
        (lambda it: it["wins"][1].update(stars=4), r"wins\[1\].stars"),
        (lambda it: it["wins"][0].update(city=None), r"wins\[0\].stage must be null"),
        (lambda it: it["wins"].append(it["wins"][0]), "2 times"),
    ],
)
def test_a_broken_export_changes_nothing(tour, tmp_path, spoil, message):
    path, before = tmp_path / "ada.json", everything(clear(tour, 1))
    tour.export_profile(path)
    content = json.loads(path.read_text("utf-8"))
    spoil(content)
    path.write_text(json.dumps(content))
    with pytest.raises(TourError, match=f"ada.json: .*{message}"):
        tour.import_profile(path, replace=True)
    assert everything(tour) == before


def test_a_run_can_be_finished_after_the_store_has_failed(tour, home):
    run = play(tour.start_stage("beijing", 0))
    home.write_text("in the way")
    with pytest.raises(OSError, match="cannot use"):
        tour.finish(run)
    home.unlink()
    assert tour.finish(run).stars == 3


@pytest.mark.parametrize(
    "change",
    [
        "wins SET stars = 'three'",
        "wins SET emblems = '[[1]]'",
        "wins SET emblems = 'lost'",
        "profiles SET shuffles_spent = 'none'",
        "profiles SET team = x'00ff'",
    ],
)
def test_a_damaged_profile_names_the_store_and_is_left_alone(tour, home, change):
    tour.finish(play(tour.start_stage("beijing", 0)))
    path = home / "coinrush.sqlite3"
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"UPDATE {change}")
    before = path.read_bytes()
    for use in (tour.albums, lambda: tour.join_team("beijing")):
        with pytest.raises(OSError, match=r"coinrush\.sqlite3: a profile in it is damaged"):
            use()
    assert path.read_bytes() == before


def kernel(code):
    prelude = (
        "from coinrush_widget.tour import *\nfrom tests.tour.playing import *\ntour = Tour('ada')\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", prelude + code], cwd=ROOT, text=True, **pipes)


RACE = """
runs = [play(tour.start_mashup(seed=seed)) for seed in range(8)]
messy = [tour.start_stage("beijing", 0) for _ in range(30)]
print("ready", flush=True)
city = input()

def attempt(act, *arguments):
    try:
        return act(*arguments) or True
    except TourError:
        return False

joined = attempt(tour.join_team, city)
rewards = [tour.finish(run) for run in runs]
spent = sum(bool(attempt(run.shuffle)) for run in messy)
magnets = sum(len(it.magnets) for it in rewards)
print(int(joined), magnets, sum(it.shuffles for it in rewards), spent)
"""


def test_two_kernels_on_one_profile_lose_and_double_nothing(travelled):
    with kernel(RACE) as one, kernel(RACE) as other:
        assert one.stdout.readline() == other.stdout.readline() == "ready\n"
        print("beijing", file=one.stdin, flush=True)
        print("kyoto", file=other.stdin, flush=True)
        reports = [map(int, it.stdout.readline().split()) for it in (one, other)]
    joined, magnets, earned, spent = map(sum, zip(*reports, strict=True))
    assert (joined, magnets + earned, spent) == (1, 16, earned)
    assert (travelled.albums()["magnets"].owned, travelled.shuffles) == (6 + magnets, 0)


DIE_BEFORE_COMMIT = """
import os, sqlite3
tour.finish(play(tour.start_stage("beijing", 0)))
run, connect = play(tour.start_stage("beijing", 1)), sqlite3.connect

def doomed(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
    return connection

sqlite3.connect = doomed
tour.finish(run)
"""


def test_a_kill_keeps_earlier_wins_and_nothing_of_a_half_stored_one(tour):
    with kernel(DIE_BEFORE_COMMIT) as process:
        assert process.wait() == 9
    assert (tour.stars("beijing"), tour.albums()["magnets"].owned) == ([3, 0, 0], 1)
    assert tour.finish(play(tour.start_stage("beijing", 1))).magnets


@pytest.mark.parametrize(("limit", "value"), [("MAX_WINS", 2), ("MAX_BYTES", 500)])
def test_what_could_not_be_imported_is_not_exported(tour, tmp_path, monkeypatch, limit, value):
    clear(tour, 1)
    monkeypatch.setattr(f"coinrush_widget.tour.profiles.{limit}", value)
    with pytest.raises(TourError, match="cannot export 'ada'"):
        tour.export_profile(tmp_path / "ada.json")
    assert not (tmp_path / "ada.json").exists()
