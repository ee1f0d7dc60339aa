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
    first.close()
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
    CoinRush(autosave=path)
    assert (everything(board.game), shown(board)["play"]["problems"]) == (everything(theirs), {})


def test_a_failure_after_a_success_warns_again(path, recwarn):
    board = CoinRush(seed=7, autosave=path)
    for _ in range(2):
        path.write_text("notes")
        board.deal()
        path.unlink()
        board.deal()
    assert len(recwarn) == 2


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
