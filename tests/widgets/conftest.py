import comm
import pytest
from ipywidgets import Widget

from coinrush_widget import CoinRush, Game
from tests.widgets.view import RecordingComm, View


@pytest.fixture(autouse=True)
def _recording_comms(monkeypatch):
    monkeypatch.setattr(comm, "create_comm", RecordingComm)
    yield
    # Before the data folder is given back, so that no bot plays on into the user's.
    Widget.close_all()


@pytest.fixture
def board():
    """Moving 1 to 0 sets off a chain of two, worth 500."""
    return CoinRush(Game(slots=[[1] * 9, [1], [2] * 8, [3]], seed=1))


@pytest.fixture
def view(board):
    return View(board)
