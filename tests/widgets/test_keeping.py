"""Running a cell again, or restarting its kernel, loses no play."""

import gc
import itertools
import json
import weakref
from collections import defaultdict

import pytest
from ipywidgets import Widget

from coinrush_widget import (
    Challenge,
    CoinRush,
    ConfigError,
    Game,
    LensHunt,
    Playground,
    RecordError,
)
from coinrush_widget.kit import cells, hosts
from coinrush_widget.kit.keeping import MOST_EARLIER
from coinrush_widget.lens import Level
from coinrush_widget.rush.widget.games import SOMEBODY_ELSES
from tests.rush.playing import everything
from tests.widgets.view import View, shown

LEVELS = [Level(dots=10), Level(dots=20), Level(dots=30)]


class Kernel:
    def __init__(self, monkeypatch):
        self.monkeypatch, self.runs = monkeypatch, itertools.count()
        self.restart()

    def run(self, cell="cell"):
        now = hosts.CellRun(cell, str(next(self.runs)))
        self.monkeypatch.setattr(cells, "running_cell", lambda: now)

    def restart(self):
        Widget.close_all()
        self.monkeypatch.setattr(cells, "_cells", defaultdict(cells._Cell))


class Boards:
    def __init__(self):
        self.make, self.other_arguments = CoinRush, {"merge_threshold": 6}

    def play(self, board):
        board.deal()

    def held(self, board):
        return everything(board.game)


class Hunts:
    def __init__(self):
        self.other_arguments = {"levels": LEVELS[::-1]}

    def make(self, **arguments):
        return LensHunt(**{"levels": LEVELS} | arguments)

    def play(self, lens):
        lens.hunt.click(*lens.hunt.target, 5, path=[(1, 2, 3)])

    def held(self, lens):
        return lens.trials(), lens.hunt.snapshot(), lens.hunt.target, lens.hunt.levels


@pytest.fixture
def kernel(monkeypatch):
    return Kernel(monkeypatch)


@pytest.fixture(params=[Boards(), Hunts()], ids=["board", "lens"])
def game(request):
    return request.param


@pytest.fixture
def cell(kernel, game):
    def cell(**arguments):
        kernel.run()
        return game.make(**arguments)

    return cell


@pytest.fixture
def played(cell, game):
    def played(**arguments):
        widget = cell(**arguments)
        game.play(widget)
        return widget

    return played


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kept.json"


def offered(widget):
    return shown(widget).get("earlier", {}).get("plays", [])


def take_back(widget, index=0):
    id = offered(widget)[index]["id"]
    assert View(widget, f"view-{id}").refusal("take_back", id=id) is None
    return widget


def test_the_offer_survives_replacements_that_are_not_touched(cell, played, game):
    assert offered(cell()) == offered(cell()) == []
    old = played()
    cell()
    new = cell()
    assert (len(offered(new)), shown(new)["earlier"]["isNews"]) == (1, True)
    assert game.held(take_back(new)) == game.held(old)
    assert offered(new) == []


def test_taking_back_puts_what_was_played_meanwhile_on_offer(played, game):
    first, second = game.held(played()), game.held(played())
    new = played()
    third, id = game.held(new), offered(new)[1]["id"]
    assert not shown(new)["earlier"]["isNews"]
    assert game.held(take_back(new, 1)) == first
    assert View(new).refusal("take_back", id=id) == "stale"
    assert [game.held(take_back(new, 1)) for _ in range(3)] == [second, third, first]


def test_each_game_of_a_cell_has_its_own_offer_and_other_cells_have_none(kernel):
    def run(cell):
        kernel.run(cell)
        return CoinRush(), LensHunt(levels=LEVELS), Playground(forecast=False).board

    old = run("a")
    old[2].deal()
    assert [len(offered(it)) for it in run("b")] == [0, 0, 0]
    kernel.run("a")
    CoinRush()  # This run fails before it has made the rest.
    new = run("a")
    assert [len(offered(it)) for it in new] == [0, 0, 1]
    assert everything(take_back(new[2]).game) == everything(old[2].game)


def test_a_game_that_is_shown_again_is_not_offered(kernel):
    game = Game()
    for _ in range(2):
        kernel.run()
        board = CoinRush(game)
        board.deal()
    assert offered(board) == []


def test_a_closed_widget_is_freed_and_its_play_is_offered(cell, played):
    old = played()
    old.close()
    session = weakref.ref(old._session)
    del old
    new = cell()
    gc.collect()
    assert (session(), len(offered(new))) == (None, 1)


@pytest.mark.slow
def test_only_the_latest_games_are_offered(cell, played, path, kernel):
    for seed in range(MOST_EARLIER + 2):
        played(seed=seed, keep=path)
    kernel.restart()
    assert len(offered(cell(keep=path))) == MOST_EARLIER


@pytest.mark.parametrize("argument", ["keep", "autosave"])
@pytest.mark.parametrize("seed", [None, 7])
def test_a_file_resumes_without_asking(cell, played, game, kernel, path, argument, seed):
    arguments = {argument: path, "seed": seed}
    before = game.held(played(**arguments))
    again = cell(**arguments)
    assert (game.held(again), offered(again)) == (before, [])
    game.play(again)
    kernel.restart()
    assert game.held(cell(**arguments)) == game.held(again) != before


@pytest.mark.parametrize("change", ["seed", "rules"])
def test_a_cell_that_asks_for_another_game_gets_it(cell, played, game, kernel, path, change):
    old = game.held(played(seed=7, keep=path))
    arguments = {"seed": 8} if change == "seed" else {"seed": 7, **game.other_arguments}
    for _ in range(2):
        kernel.restart()
        new = cell(keep=path, **arguments)
        assert game.held(new) == game.held(game.make(**arguments))
        assert shown(new)["earlier"]["isNews"]
    assert game.held(take_back(new)) == old
    assert game.held(cell(keep=path, **arguments)) == old


def test_autosave_resumes_whatever_the_cell_asks_for(cell, played, game, path):
    old = game.held(played(seed=7, autosave=path))
    assert game.held(cell(seed=8, autosave=path, **game.other_arguments)) == old


def test_keep_shows_a_given_game_that_has_play_on_it(path):
    unplayed = Game(seed=7)
    CoinRush(Game(seed=7), keep=path)
    assert CoinRush(unplayed, keep=path).game is unplayed
    unplayed.deal()
    given = Game(seed=7)
    given.move(*given.legal_moves()[0])
    board = CoinRush(given, keep=path)
    assert (board.game is given, len(offered(board))) == (True, 1)


def test_a_challenge_is_kept_for_its_player(path):
    challenge = Challenge(seed=7, title="Week 3")
    board = CoinRush(challenge, player="Ada", keep=path)
    board.deal()
    board.close()
    again = CoinRush(challenge, player="Ada", keep=path)
    assert (again.game.player, len(again.game.actions)) == ("Ada", 1)
    with pytest.raises(ConfigError, match="fixed"):
        again.configure(merge_threshold=6)
    other = CoinRush(challenge, player="Bob", keep=path)
    assert (other.game.player, other.game.actions, len(offered(other))) == ("Bob", (), 1)


def test_somebody_elses_game_still_sets_no_best_score_when_it_is_resumed(path):
    CoinRush(Game._from_timeline(Game(seed=7)._timeline, SOMEBODY_ELSES), keep=path).deal()
    Widget.close_all()
    assert not shown(CoinRush(seed=7, keep=path))["play"]["setsBest"]


def test_keep_makes_its_folder_at_the_first_action_and_deleting_it_starts_afresh(cell, game, path):
    path = path / "game.json"
    widget = cell(seed=7, keep=path)
    fresh = game.held(widget)
    assert not path.parent.exists()
    game.play(widget)
    path.unlink()
    assert game.held(cell(seed=7, keep=path)) == fresh


def test_play_goes_on_where_keep_cannot_write(cell, game, path):
    path.touch()
    widget = cell(keep=path / "game.json")
    with pytest.warns(UserWarning, match="kept.json"):
        game.play(widget)
    assert "kept.json" in json.dumps(shown(widget))


@pytest.mark.parametrize("argument", ["keep", "autosave"])
def test_a_file_that_cannot_be_read_is_never_overwritten(cell, played, path, argument):
    played(**{argument: path})
    whole = path.read_text()
    newer = whole.replace('"version": ', '"version": 99', 1)
    for content, cause in [("", "JSON"), (whole[:-9], "JSON"), ("[]", "format"), (newer, "newer")]:
        path.write_text(content)
        with pytest.raises(RecordError, match=rf"kept\.json.*{cause}"):
            cell(**{argument: path})
        assert path.read_text() == content


def test_a_file_too_large_to_open_is_neither_written_nor_read(path, monkeypatch):
    lens = LensHunt(levels=LEVELS, autosave=path)
    monkeypatch.setattr("coinrush_widget.core.files.MAX_BYTES", 100)
    with pytest.warns(UserWarning, match="at most"):
        Hunts().play(lens)
    lens.close()
    with pytest.raises(RecordError, match="at most"):
        LensHunt(autosave=path)


def test_arguments_that_do_not_go_together(path):
    with pytest.raises(ConfigError, match="not both"):
        CoinRush(autosave=path, keep=path)
    CoinRush(keep=path).deal()
    with pytest.raises(RecordError, match="'Coin Rush', not of Lens Hunt"):
        LensHunt(keep=path)


@pytest.mark.parametrize("ending", [None, "found", "misses", "time"])
def test_a_hunt_resumes_as_it_stood(path, ending):
    old = LensHunt(levels=LEVELS, noise=2, autosave=path)
    Hunts().play(old)
    old.new_hunt(2**64 - 1)
    Hunts().play(old)
    for _ in range(5 if ending == "misses" else 1):
        old.hunt.click(0, 0, 1, path=[(1, 5, 5)])
    if ending == "time":
        old.hunt.tick(60)
    while ending == "found" and not old.over:
        Hunts().play(old)
    old.close()
    new = LensHunt(noise=2, autosave=path)
    assert (Hunts().held(new), new.hunt.snapshot()["ending"]) == (Hunts().held(old), ending)
    assert vars(new.hunt._progress.trial) == vars(old.hunt._progress.trial)


@pytest.mark.parametrize("value", [None, "x", -1, [1], {}, float("nan")])
def test_a_hunt_with_any_field_spoilt_is_refused(path, value):
    lens = LensHunt(levels=LEVELS, autosave=path)
    Hunts().play(lens)
    lens.hunt.tick(1)
    log = json.loads(path.read_text())
    for part in log, log["levels"][0], log["trials"][0], log["begun"], log["settings"]:
        for key, right in part.copy().items():
            if value != right and (key, value) != ("begun", None):
                part[key] = value
                path.write_text(json.dumps(log))
                with pytest.raises(RecordError):
                    LensHunt(autosave=path)
                part[key] = right
