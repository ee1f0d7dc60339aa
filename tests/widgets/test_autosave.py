import pytest

from coinrush_widget import CoinRush, Game, RecordError
from tests.rush.playing import everything
from tests.widgets.view import shown


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_running_the_same_cell_again_resumes_the_game(path):
    first = CoinRush(seed=7, merge_threshold=8, autosave=path)
    first.merge_threshold = 6
    first.deal()
    first.undo()
    first.hint()
    second = CoinRush(seed=7, merge_threshold=8, autosave=path)
    assert (everything(second.game), second.merge_threshold) == (everything(first.game), 6)


def test_a_new_game_is_saved_to_the_same_file_after_a_change_of_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    board = CoinRush(seed=7, autosave="game.json")
    monkeypatch.chdir(path.parent.parent)
    board.new_game(seed=8)
    assert Game.load(path).seed == 8


@pytest.mark.parametrize("content", ["", "notes", '{"format": "coinrush-game", "version": 2}'])
def test_an_unreadable_file_is_never_overwritten(path, content):
    path.write_text(content)
    with pytest.raises(RecordError, match=r"game\.json"):
        CoinRush(autosave=path)
    assert path.read_text() == content


def test_a_file_spoilt_during_play_is_left_alone_until_it_is_gone(path, recwarn):
    board = CoinRush(seed=7, autosave=path)
    path.write_text("notes")
    board.deal()
    board.deal()
    assert path.read_text() == "notes"
    assert ["without autosave" in str(warning.message) for warning in recwarn] == [True]
    assert "game.json" in shown(board)["play"]["problems"]["autosave"]
    path.unlink()
    board.deal()
    assert (len(Game.load(path).actions), shown(board)["play"]["problems"]) == (3, {})


def test_a_missing_folder_is_reported_at_once(path):
    with pytest.raises(FileNotFoundError, match=r"new\.json"):
        CoinRush(autosave=path / "new.json")


def test_a_board_left_over_from_an_earlier_run_no_longer_saves(path):
    old = CoinRush(seed=7, autosave=path)
    new = CoinRush(autosave=path)
    new.deal()
    old_slots = old.game.slots
    with pytest.warns(UserWarning, match="a newer board saves to"):
        old.move(*old.game.legal_moves()[0])
    assert old.game.slots != old_slots
    assert Game.load(path).actions == new.game.actions


def test_another_kernels_play_is_kept_and_the_board_says_so(path):
    board = CoinRush(seed=7, autosave=path)
    theirs = Game.load(path)
    theirs.save(path)  # Only opened: the board may go on.
    board.deal()
    theirs = Game.load(path)
    theirs.deal()
    theirs.save(path)
    with pytest.warns(UserWarning, match="was changed elsewhere"):
        board.hint()
    board.new_game()
    assert everything(Game.load(path)) == everything(theirs)
    assert "changed elsewhere" in shown(board)["play"]["problems"]["autosave"]


def test_a_failure_after_a_success_warns_again(path, recwarn):
    board = CoinRush(seed=7, autosave=path)
    for _ in range(2):
        path.write_text("notes")
        board.deal()
        path.unlink()
        board.deal()
    assert len(recwarn) == 2


def test_an_older_boards_bot_does_not_lock_out_the_board_that_is_being_made(path):
    old = CoinRush(seed=7, autosave=path)

    class MadeWhileTheBotPlays(CoinRush):
        def open(self):  # After the file has been read.
            old.deal()
            super().open()

    new = MadeWhileTheBotPlays(autosave=path)
    new.move(*new.game.legal_moves()[0])
    assert Game.load(path).actions == new.game.actions


def test_an_older_board_of_the_same_game_has_nothing_to_warn_of(path, recwarn):
    game = Game(seed=7)
    old = CoinRush(game, keep=path)
    game.deal()
    CoinRush(game, keep=path)
    game.deal()
    assert (shown(old)["play"]["problems"], list(recwarn)) == ({}, [])
    assert CoinRush(seed=7, keep=path).game.actions == game.actions


def test_saving_goes_on_when_a_lost_folder_is_back(tmp_path):
    folder = tmp_path / "drive"
    folder.mkdir()
    board = CoinRush(seed=7, autosave=folder / "game.json")
    folder.rename(tmp_path / "away")
    with pytest.warns(UserWarning, match="without autosave"):
        board.deal()
    board.deal()
    (tmp_path / "away").rename(folder)
    board.deal()
    assert len(Game.load(folder / "game.json").actions) == 3
