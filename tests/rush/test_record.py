import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from coinrush_widget import Game, RecordError
from coinrush_widget.rush.formats import record
from coinrush_widget.rush.formats.record import VERSION
from tests.rush.playing import everything, play_tidily, play_to_the_end


@pytest.fixture
def game():
    return play_tidily(Game(seed=2**64 - 1), deals=3)


@pytest.fixture
def path(tmp_path, game):
    game.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def edit(path, **changes):
    """`...` removes a key."""
    fields = json.loads(path.read_bytes()) | changes
    path.write_text(json.dumps({key: it for key, it in fields.items() if it is not ...}))


def refusal(path):
    with pytest.raises(RecordError) as caught:
        Game.load(path)
    assert str(path) in str(caught.value)
    return str(caught.value)


def test_a_loaded_game_can_be_undone_to_its_opening(path, game):
    loaded = Game.load(str(path))
    for _ in game.actions:
        loaded.undo()
    assert loaded.snapshot() == Game(seed=game.seed).snapshot()


def test_the_seed_is_saved_as_text(path):
    assert json.loads(path.read_bytes())["seed"] == "18446744073709551615"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bom_crlf_and_another_key_order_load_the_same(path, game, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=4, sort_keys=True)
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert everything(Game.load(path)) == everything(game)


def test_whole_numbers_may_have_a_point(path, game):
    path.write_text(json.dumps(json.loads(path.read_bytes(), parse_int=float)))
    assert everything(Game.load(path)) == everything(game)


def test_a_record_cut_anywhere_is_refused(path):
    whole = path.read_bytes().rstrip()
    for length in range(0, len(whole), 7):
        path.write_bytes(whole[:length])
        assert "cut short" in refusal(path)


@pytest.mark.parametrize("content", [b"[]", b"null", b'{"cells": []}', b"\x89PNG\r\n\x1a\n"])
def test_a_foreign_file_is_refused(path, content):
    path.write_bytes(content)
    assert "not a Coin Rush record" in refusal(path) or "not UTF-8" in refusal(path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": VERSION + 1, "novelty": 1}, "newer release"),
        ({"rules": 2}, "newer release"),
        ({"version": True}, '"version" must be a version number'),
        ({"seed": ...}, '"seed" is missing'),
        ({"seed": None}, "seed must be a whole number"),
        ({"seed": "-1"}, "seed must be a whole number"),
        ({"slot": []}, "did you mean 'slots'"),
        ({"slots": [[9]]}, "a tier in slots[0]"),
        ({"config": None}, "a config must map"),
        ({"config": {"tierCount": 3}}, "tier_count must be a whole number from 4 to 10"),
        ({"assists": [[]]}, "unknown assist"),
        ({"actions": {}}, '"actions" must be a list'),
        ({"actions": [["deal"], ["move", 0, 9]]}, "action 2, ['move', 0, 9], is illegal"),
        ({"actions": [["jump"]]}, "action 1, ['jump'], is illegal: expected"),
        ({"actions": [["configure", {"mergeThreshold": 15}]]}, "action 1,"),
        ({"actions": [["deal"]] * 99}, "the game is over"),
        ({"actions": [["deal"]], "undone": [["move", 1, 1]]}, "action 2,"),
    ],
)
def test_an_impossible_record_names_the_cause(path, changes, cause):
    edit(path, **changes)
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("changes", "assists"),
    [
        ({"actions": [["configure", {"scoreMultiplier": 500}]]}, {"rules"}),
        ({"actions": [["configure", {"tierColors": ["#000000"]}]]}, set()),
        ({"undone": [["deal"]]}, {"undo"}),
        ({"actions": [], "slots": [[1]]}, {"slots"}),
    ],
)
def test_assists_that_the_log_shows_need_not_be_listed(path, changes, assists):
    edit(path, assists=..., **changes)
    assert Game.load(path).assists == assists


def test_a_change_after_the_end_is_no_assist(path, game):
    play_to_the_end(game).configure(tier_count=5)
    game.save(path)
    assert Game.load(path).assists == game.assists == set()


def test_too_many_actions_are_refused_before_any_is_played(path):
    edit(path, actions=[0] * 1_000_001)
    assert "at most 1,000,000 actions" in refusal(path)


def test_too_many_bytes_are_refused_before_parsing(path):
    os.truncate(path, 64_000_001)
    assert "64 MB" in refusal(path)


def test_what_could_not_be_loaded_is_not_saved(path, game, monkeypatch):
    before = path.read_bytes()
    monkeypatch.setattr(record, "MAX_ACTIONS", len(game.actions))
    game.deal()
    with pytest.raises(RecordError, match=r"cannot save .*game\.json: a record holds at most"):
        game.save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["missing/new.json", "game.json/new.json", "folder"])
def test_a_failed_save_names_the_file_and_leaves_no_draft(path, game, name):
    (path.parent / "folder").mkdir()
    with pytest.raises(OSError, match=name.rpartition("/")[2]):
        game.save(path.parent / name)
    assert sorted(file.name for file in path.parent.iterdir()) == ["folder", "game.json"]


@pytest.mark.parametrize("use", [Game.load, Game(seed=1).save])
@pytest.mark.parametrize("wrong", [None, 3, b"game.json"])
def test_a_path_must_be_one(use, wrong):
    with pytest.raises(TypeError, match="path must be a file name"):
        use(wrong)


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_saving_keeps_a_link_and_the_files_mode(path, game):
    path.chmod(0o600)
    link = path.with_name("link.json")
    link.symlink_to(path)
    game.deal()
    game.save(link)
    assert (Game.load(path).actions, path.stat().st_mode & 0o777) == (game.actions, 0o600)


DIE_WHILE_SAVING = """
import os, sys
from coinrush_widget import Game

game = Game.load(sys.argv[1])
game.deal()
calls_left = int(sys.argv[2])

def die_at_a_file_call(frame, event, function):
    global calls_left
    if event == "c_return" and function.__name__ in ("open", "write", "flush", "replace"):
        calls_left -= 1
        if not calls_left:
            os._exit(9)

sys.setprofile(die_at_a_file_call)
game.save(sys.argv[1])
"""


def test_dying_at_any_point_of_a_save_leaves_the_old_record_or_the_new(path, game):
    added = []
    while True:
        game.save(path)
        command = [sys.executable, "-c", DIE_WHILE_SAVING, path, str(len(added) + 1)]
        status = subprocess.run(command, check=False).returncode
        added.append(len(Game.load(path).actions) - len(game.actions))
        if status != 9:
            break
    assert added == sorted(added)
    assert list(path.parent.iterdir()) == [path]
    assert (added[0], added[-2:], status) == (0, [1, 1], 0)


def test_only_old_drafts_of_other_files_are_removed(path, game):
    old, fresh = (path.with_name(f".coinrush-{name}.tmp") for name in ("0123", "4567"))
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    game.save(path)
    assert (old.exists(), fresh.exists()) == (False, True)


def test_savers_to_one_file_do_not_spoil_each_other(path, game):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(game.save, [path] * 30))
    assert (Game.load(path).actions, list(path.parent.iterdir())) == (game.actions, [path])


def test_a_read_only_record_is_not_replaced(path, monkeypatch):
    before = path.read_bytes()
    path.chmod(0o444)
    # As for anybody but root.
    monkeypatch.setattr(os, "access", lambda file, _mode: bool(file.stat().st_mode & 0o200))
    with pytest.raises(PermissionError, match=r"game\.json"):
        Game().save(path)
    assert path.read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="pipes in folders are POSIX's")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(PermissionError, match="Not a regular file"):
        Game().save(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("entry", [b'["deal"],', b"{},", b'"ab",'])
def test_millions_of_entries_are_refused_before_parsing(path, entry, monkeypatch):
    path.write_bytes(b'{"actions": [' + entry * (63_000_000 // len(entry)) + b"0]}")
    monkeypatch.delattr(record, "parse_json")
    assert "at most 1,000,000 actions" in refusal(path)
