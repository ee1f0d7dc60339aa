import pytest


@pytest.fixture
def database(home):
    return home / "coinrush.sqlite3"
