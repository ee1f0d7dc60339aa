import sqlite3
import warnings
from contextlib import closing

import platformdirs
import pytest

from coinrush_widget import best_score, best_scores, presets
from coinrush_widget.core import store
from coinrush_widget.core.store import StoreError, has_flag, set_flag
from tests.core.scoring import keep_a_score


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_the_file_is_in_the_users_data_folder_by_default(monkeypatch, tmp_path):
    monkeypatch.setattr(platformdirs, "user_data_dir", lambda name, _: str(tmp_path / name))
    monkeypatch.delenv("COINRUSH_HOME")
    assert store.database_path() == tmp_path / "coinrush" / "coinrush.sqlite3"


def test_a_flag_may_be_set_twice():
    set_flag("seen")
    set_flag("seen")
    assert (has_flag("seen"), has_flag("other")) == (True, False)


SPOILERS = {
    "not a database": lambda path: path.write_text("my notes " * 99),
    "one byte": lambda path: path.write_text("x"),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:5000]),
    "a zeroed page": lambda path: path.write_bytes(path.read_bytes()[:-4096] + bytes(4096)),
    "a garbled schema": lambda path: path.write_bytes(
        path.read_bytes().replace(b"CREATE TABLE flags", b"CREATE \xff\xfe\xfd\xfc\xfb flags")
    ),
    "newer": lambda path: run_sql(path, "PRAGMA user_version = 99"),
    "foreign": lambda path: run_sql(path, "PRAGMA application_id = 0"),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoilt_file_gives_a_warning_and_is_left_as_it_is(database, spoil):
    keep_a_score()
    spoil(database)
    before = database.read_bytes()
    with pytest.warns(UserWarning, match=r"coinrush\.sqlite3.*left as it is"):
        assert best_score() == 0
    with pytest.raises(StoreError):
        keep_a_score()
    assert (database.read_bytes(), list(database.parent.iterdir())) == (before, [database])


@pytest.mark.parametrize(
    "change", ["rules = '{'", "score = 'x'", "score = 1e999", "seed = 'x'", "played_at = x'00'"]
)
def test_a_damaged_row_gives_a_warning(database, change):
    keep_a_score()
    run_sql(database, f"UPDATE scores SET {change}")
    with pytest.warns(UserWarning, match=r"coinrush\.sqlite3 is damaged"):
        assert best_scores() == []


def test_no_flipped_byte_gives_more_than_a_warning(database):
    keep_a_score()
    whole = database.read_bytes()
    for offset in [offset for offset, byte in enumerate(whole) if byte][::3]:
        damaged = whole[:offset] + bytes([whole[offset] ^ 0xA5]) + whole[offset + 1 :]
        database.write_bytes(damaged)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            best_scores()
        assert database.read_bytes() == damaged


def test_a_read_only_file_can_still_be_read(database, monkeypatch):
    score, connect = keep_a_score(), sqlite3.connect
    # File modes would not stop root.
    read_only = f"{database.as_uri()}?mode=ro"
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: connect(read_only, uri=True))
    with pytest.raises(StoreError, match="readonly"):
        keep_a_score(presets.CASCADE)
    assert best_score() == score
    assert best_score(presets.CASCADE) > 0  # It is still queued.


def test_a_migration_keeps_the_scores_and_a_failed_one_changes_nothing(database, monkeypatch):
    score, released = keep_a_score(), store.MIGRATIONS
    before, step = database.read_bytes(), "ALTER TABLE scores ADD COLUMN player TEXT"
    monkeypatch.setattr(store, "MIGRATIONS", (*released, (step, "NONSENSE")))
    with pytest.raises(StoreError):
        has_flag("seen")
    assert database.read_bytes() == before
    monkeypatch.setattr(store, "MIGRATIONS", (*released, (step,)))
    assert best_score() == score
