import pytest
from hypothesis import settings

from coinrush_widget.core import store
from coinrush_widget.rush import challenge

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


def _fail_if_skipped(report, config):
    if config.getoption("no_skips") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"{report.longrepr[-1]} (--no-skips is set)"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own, never the user's."""
    folder = tmp_path / "coinrush-home"
    monkeypatch.setenv("COINRUSH_HOME", str(folder))
    monkeypatch.setattr(store, "_queue", {})  # Writes that keep failing end with their test.
    monkeypatch.setattr(challenge, "_player_zone", None)
    yield folder
    store.flush()  # So that a late warning can't land in another test.
