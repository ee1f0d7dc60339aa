import pytest
from hypothesis import settings

from coinrush_widget.core import store

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own, never the user's."""
    folder = tmp_path / "coinrush-home"
    monkeypatch.setenv("COINRUSH_HOME", str(folder))
    monkeypatch.setattr(store, "_queue", {})  # Writes that keep failing end with their test.
    yield folder
    store.flush()  # So that a late warning can't land in another test.
