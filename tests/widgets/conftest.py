import datetime
import warnings

import pytest
from ipywidgets import Widget

from coinrush_widget import CoinRush, Game
from coinrush_widget.rush import challenge
from tests.widgets.view import COMM_FACTORY, RecordingComm, View


@pytest.fixture(autouse=True)
def _recording_comms(monkeypatch):
    monkeypatch.setattr(COMM_FACTORY, RecordingComm)
    yield
    # Before the data folder is given back, so that no bot plays on into the user's.
    Widget.close_all()


@pytest.fixture
def recwarn(recwarn):
    """Without the warning that ipywidgets 7 causes in every widget."""
    warnings.filterwarnings("ignore", "Deprecated in traitlets 4.1", module="ipywidgets")
    return recwarn


@pytest.fixture
def board():
    """Moving 1 to 0 sets off a chain of two, worth 500."""
    return CoinRush(Game(slots=[[1] * 9, [1], [2] * 8, [3]], seed=1))


@pytest.fixture
def view(board):
    return View(board)


@pytest.fixture
def go_to_day(monkeypatch):
    def go_to_day(day):
        monkeypatch.setattr(challenge, "today", lambda: datetime.date(2027, 1, day))

    go_to_day(10)
    return go_to_day
