"""The store's queue of writes."""

from functools import partial

import pytest

from coinrush_widget.core import store
from coinrush_widget.core.store import StoreBusyError, StoreError


@pytest.fixture(autouse=True)
def _only_the_test_flushes():
    with store._flushing:
        yield


def failing(*errors):
    """An operation that raises each of `errors` in turn, and then succeeds."""
    remaining = list(errors)

    def operation():
        if remaining:
            raise remaining.pop(0)

    return operation


def test_the_latest_write_for_a_key_wins_and_keeps_its_place():
    written = []
    for key, value in ("a", 1), ("b", 2), ("a", 3):
        store.enqueue(key, partial(written.append, value))
    store.flush()
    assert (written, store.queued_keys(str)) == ([3, 2], [])


def test_a_write_that_is_queued_while_its_predecessor_runs_is_not_lost():
    store.enqueue("a", lambda: store.enqueue("a", partial(store.set_flag, "second")))
    store.flush()
    store.flush()
    assert store.has_flag("second")


def test_a_failed_write_stays_queued_and_a_success_beside_it_does_not_hide_the_error():
    full, reports = StoreError("full"), []
    store.enqueue("a", failing(StoreBusyError("locked"), full), reports.append)
    for expected in [], [full]:
        store.enqueue("b", failing(), reports.append)
        store.flush()
        assert (reports, store.queued_keys(str)) == (expected, ["a"])
    store.flush()
    assert (reports, store.queued_keys(str)) == ([full, None], [])


def test_an_interrupted_write_stays_queued_but_a_faulty_one_does_not_block_the_rest():
    store.enqueue("a", failing(KeyboardInterrupt(), ZeroDivisionError()))
    store.enqueue("b", partial(store.set_flag, "b"))
    for error, left in (KeyboardInterrupt, ["a", "b"]), (ZeroDivisionError, ["b"]):
        with pytest.raises(error):
            store.flush()
        assert store.queued_keys(str) == left
