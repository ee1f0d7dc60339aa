"""ipywidgets' own recipes, on each of our widgets."""

import gc
import json
import re
import sys
import weakref
from types import SimpleNamespace

import anywidget._util
import ipywidgets
import pytest
import traitlets
from IPython.core.formatters import DisplayFormatter
from ipywidgets import embed

from coinrush_widget import CityTour, CoinRush, Game, LensHunt, Playground, Replay
from tests.rush.playing import play_tidily
from tests.widgets.view import OPEN_WIDGETS, View, from_browser, shown


def replay(**options):
    return Replay(play_tidily(Game(seed=7), deals=5), **options)


every_widget = pytest.mark.parametrize("make", [CoinRush, Playground, replay, LensHunt, CityTour])
every_number = pytest.mark.parametrize(
    ("make", "name"),
    [
        (CoinRush, "merge_threshold"),
        (Playground, "merge_threshold"),
        (replay, "step"),
        (LensHunt, "zoom"),
        (lambda: Playground().forecast, "moves_per_deal"),
    ],
)


@every_number
@pytest.mark.parametrize("control", [ipywidgets.IntSlider, ipywidgets.Play])
def test_a_link_works_both_ways(make, name, control):
    widget, slider = make(), control(value=6)
    traitlets.link((slider, "value"), (widget, name))
    assert getattr(widget, name) == 6
    from_browser(slider, method="update", state={"value": 7})
    assert getattr(widget, name) == 7
    setattr(widget, name, 5)
    assert slider.value == 5


@every_widget
def test_the_look_can_be_linked(make):
    widget, menu = make(), ipywidgets.Dropdown(options=["light", "dark"])
    traitlets.link((menu, "value"), (widget, "theme"))
    menu.value = "dark"
    assert shown(getattr(widget, "board", widget))["theme"] == "dark"


@every_number
def test_observers_wait_for_the_end_of_a_hold(make, name):
    widget, heard = make(), []
    widget.observe(lambda change: heard.append((change.owner, change.new)), name)
    with widget.hold_trait_notifications():
        setattr(widget, name, 6)
        setattr(widget, name, 7)
        assert (getattr(widget, name), heard) == (7, [])
    assert heard == [(widget, 7)]


def test_a_play_button_can_drive_a_replay_in_the_browser():
    widget = replay()
    ipywidgets.jslink((ipywidgets.Play(), "value"), (widget, "step"))
    from_browser(widget, method="update", state={"step": 3})
    assert widget.step == shown(widget)["timeline"]["step"] == 3


def test_interact_can_change_the_rules(board):
    controls = ipywidgets.interactive(board.configure, merge_threshold=(5, 10))
    controls.children[0].value = 6
    assert board.game.config.merge_threshold == 6


def test_a_playgrounds_traits_are_its_boards():
    playground, scores = Playground(Game(slots=[[1] * 6])), []
    playground.observe(lambda change: scores.append(change.new), "score")
    playground.merge_threshold = 6
    assert (playground.board.game.config.merge_threshold, scores) == (6, [100])
    with pytest.raises(traitlets.TraitError, match="did you mean 'merge_threshold'"):
        playground.merge_treshold = 7


@pytest.mark.parametrize(
    ("deal", "order"),
    [(CoinRush.deal, ["Configure", "Deal"]), (lambda it: it.game.deal(), ["Deal", "Configure"])],
)
def test_a_held_setting_outlasts_a_deal(board, deal, order):
    with board.hold_trait_notifications():
        board.merge_threshold = 6
        deal(board)
    assert board.merge_threshold == board.game.config.merge_threshold == 6
    assert [type(action).__name__ for action in board.game.actions] == order


def test_a_subclass_may_validate_a_rule():
    class Gentle(CoinRush):
        @traitlets.validate("merge_threshold")
        def _at_most_eight(self, proposal):
            return min(proposal.value, 8)

    board = Gentle()
    board.merge_threshold = 9
    assert board.game.config.merge_threshold == 8


@every_widget
def test_an_embedded_widget_takes_along_all_that_it_refers_to(make):
    models = embed.dependency_state([make()])
    ours = [it["state"] for it in models.values() if it["model_module"] == "anywidget"]
    assert all(state["_esm"] and (state.get("_state") or state["_source"]) for state in ours)
    named = set(re.findall(r"anywidget:(\w{32})", json.dumps(models)))
    assert named
    assert named <= models.keys()


@every_widget
def test_closing_frees_every_widget_and_the_game(make):
    make().close()  # The scripts are shared, and stay.
    before, widget = set(OPEN_WIDGETS), make()
    session = weakref.ref(widget._session)
    widget.close()
    widget.close()
    assert set(OPEN_WIDGETS) == before
    del widget
    gc.collect()
    assert session() is None


@every_widget
def test_a_refused_argument_leaves_no_widget(make):
    make().close()
    before = set(OPEN_WIDGETS)
    with pytest.raises(traitlets.TraitError, match="theme"):
        make(theme="blue")
    assert set(OPEN_WIDGETS) == before


def test_a_layout_of_the_users_own_stays_open():
    layout = ipywidgets.Layout(width="400px")
    CoinRush(layout=layout).close()
    assert layout.comm is not None


@every_widget
def test_colab_is_told_to_load_anywidget(make, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="here")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    widget = make()
    data, metadata = DisplayFormatter().format(widget)
    anywidget._util.enable_custom_widget_manager_once.cache_clear()
    view = "application/vnd.jupyter.widget-view+json"
    assert data[view]["model_id"] == widget.model_id
    assert ("image/svg+xml" in data) == (make not in (LensHunt, CityTour))
    assert metadata[view]["colab"] == {"custom_widget_manager": {"url": "here"}}


def test_the_panel_sends_what_colabs_manager_reads():
    """That manager reads ipywidgets 8's traits, though Colab's kernel has ipywidgets 7."""
    models = embed.dependency_state([Playground()], drop_defaults=False).values()
    states = {model["model_name"]: model["state"] for model in models}
    assert [bool(title) for title in states["AccordionModel"]["titles"]] == [True, True]
    assert states["AccordionModel"]["selected_index"] is None
    assert states["IntSliderModel"]["tooltip"]


def test_a_page_that_lacks_the_script_gets_one_new_copy_for_all_its_boards():
    boards = CoinRush(), CoinRush()
    lacking = boards[0]._bundle
    for board in boards:
        from_browser(board, method="custom", content={"kind": "need_bundle"})
    assert boards[0]._bundle is boards[1]._bundle is CoinRush()._bundle is not lacking


def test_an_intent_after_a_lost_one_is_refused_and_sync_sends_everything():
    lens = LensHunt()
    view = View(lens)
    view.send("set", name="zoom", value=4)
    view.number += 1
    assert (view.refusal("set", name="zoom", value=5), lens.zoom) == ("stale", 4)
    view.number += 1
    before = len(lens.comm.sent)
    assert view.refusal("sync") is None
    assert [list(it["state"]) for it in lens.comm.sent[before:]] == [["_assets"], ["_state"]]
