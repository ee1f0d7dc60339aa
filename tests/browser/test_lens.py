"""Lens Hunt, played."""

import re

import pytest
from playwright.sync_api import expect

from coinrush_widget.lens import LEVELS

from .board import pass_frames
from .driver import wait_until
from .hunt import HuntView
from .test_access import serious_violations
from .test_pointer import TALL_CELL, Finger, scroll_top

PATIENT = "LensHunt(seed=3, levels=[Level(seconds=600)] * 2)"


def test_all_eight_levels_are_won_with_the_mouse_and_the_lens_shows_each_target(bare):
    view = HuntView(bare, "LensHunt(seed=3, time=5)")
    for level in LEVELS:
        view.start()
        x, y = view.target()
        view.hover(x - 8, y)
        # Three times as far from the lens's middle, and three times as wide.
        wait_until(
            lambda x=x, y=y, level=level: (
                view.color_at(x + 16 - level.radius * 1.5, y)
                == view.color_at(x + 16 + level.radius * 1.5, y)
                == level.color
            ),
            "the target to show in the lens",
        )
        view.click(x - 8, y)
    expect(view.part("grade")).to_have_text("S")
    expect(view.part("score")).to_have_text(f"{view.snapshot()['score']:,}")
    assert bare.python("[len(row['path']) > 0 for row in lens.trials()]") == [True] * 8
    view.button("play_again").click()
    expect(view.stat("level")).to_have_text("1/8")


@pytest.mark.usefixtures("motion")
def test_five_misses_lose_and_the_lens_shows_where_it_was(bare):
    view = HuntView(bare, PATIENT)
    view.start()
    for miss in range(1, 6):
        view.click(20 * miss, 10)
        expect(view.stat("misses")).to_have_text(f"{miss}/5")
    expect(view.part("result")).to_contain_text("The lens shows where it was.")
    x, y = view.target()
    wait_until(lambda: view.color_at(x + 6, y) == "#FF2030", "the lens to rest on the target")
    assert view.snapshot()["ending"] == "misses"
    assert serious_violations(view.page) == []


def test_time_runs_out(bare):
    view = HuntView(bare, "LensHunt(levels=[Level(seconds=1)])")
    view.button("start").click()
    expect(view.part("grade")).to_have_text("C")
    expect(view.stat("time")).to_have_text("0.0 s")
    assert view.snapshot()["ending"] == "time"


def test_a_double_click_is_one_miss_and_on_start_none(bare, page):
    view = HuntView(bare, PATIENT)
    view.button("start").dblclick()
    page.mouse.dblclick(*view.on_page(10, 10))
    assert view.snapshot()["misses"] == 1


def test_a_double_tap_is_one_miss_and_a_quick_tap_elsewhere_is_another(bare_tablet):
    view = HuntView(bare_tablet, PATIENT)
    view.button("start").tap()
    view.settle()
    places = [view.on_page(x, 10) for x in (10, 14, 400)]
    # In one go, so that a busy machine can't part the taps.
    view.part("stage").evaluate(
        """(stage, places) => places.forEach(([clientX, clientY]) => {
            const touch = { pointerType: "touch", isPrimary: true, clientX, clientY };
            for (const type of ["pointerdown", "pointerup"])
                stage.dispatchEvent(new PointerEvent(type, touch));
        })""",
        places,
    )
    assert view.snapshot()["misses"] == 2


def test_a_page_that_goes_without_notice_leaves_the_clock_where_it_was(bare):
    view = HuntView(bare, PATIENT)
    view.start()
    wait_until(lambda: bare.python("lens.hunt.snapshot()['seconds_left']") <= 599, "a report")
    view.expect_phase("playing")
    bare.show(bare.names["lens"])
    view.expect_phase("paused")
    expect(view.stat("time")).to_have_text(re.compile(r"^5\d\d\."))


@pytest.mark.usefixtures("motion")
def test_the_target_blinks(bare):
    view = HuntView(bare, "LensHunt(seed=3, levels=[Level(seconds=600, blink=True)])")
    view.start()
    target = view.target()
    view.hover(*target)
    for color in ("#FF2030", "#15171B", "#FF2030"):
        wait_until(lambda color=color: view.color_at(*target) == color, color)


@pytest.mark.parametrize(
    "leave",
    [
        "document.querySelector('.jp-Cell .cm-content').focus()",
        "document.querySelector('.jp-OutputArea-output').hidden = true",
    ],
)
def test_the_field_is_covered_and_the_clock_stands_until_play(notebook, page, leave):
    view = HuntView(notebook, PATIENT)
    assert view.color_at(400, 300) is None
    expect(view.stat("time")).to_have_text("600.0 s")
    assert serious_violations(view.page) == []
    view.start()
    expect(view.stat("time")).not_to_have_text("600.0 s")
    page.evaluate(leave)
    view.expect_phase("paused")
    left = view.snapshot()["seconds_left"]
    pass_frames(page)
    assert view.color_at(400, 300) is None
    expect(view.stat("time")).to_have_text(re.compile(f"{left - 0.001:.1f}|{left + 0.001:.1f}"))


def test_a_slow_kernel_costs_no_time_and_the_lens_needs_none(bare, page):
    view = HuntView(bare, PATIENT)
    x, y = view.target()
    view.start()
    page.evaluate("probe.held = []")
    view.hover(x, y)
    wait_until(lambda: view.color_at(x + 6, y) == "#FF2030", "the lens to move")
    view.click(x, y)
    view.expect_phase("paused")
    expect(view.part("line")).to_contain_text("busy")
    paused_at = 600 - float(view.stat("time").inner_text().split()[0])
    page.evaluate("probe.release()")
    expect(view.stat("level")).to_have_text("2/2")
    assert bare.python("lens.trials()[0]['reaction_time']") < paused_at


def test_the_keyboard_plays_and_keeps_the_cell(notebook, page):
    view = HuntView(notebook, PATIENT)
    cells, (x, y) = notebook.cells(), view.target()
    view.button("start").press("Enter")
    for key in ("d", "d", "Escape", "Enter"):
        page.keyboard.press(key)
    keys = ["ArrowRight" if x > 400 else "ArrowLeft"] * round(abs(x - 400) / 6)
    keys += ["ArrowDown" if y > 300 else "ArrowUp"] * round(abs(y - 300) / 6)
    # In one go, so that no key is down for long enough to glide.
    view.part("stage").evaluate(
        """(stage, keys) => keys.forEach((key) => ["keydown", "keyup"].forEach(
            (type) => stage.dispatchEvent(new KeyboardEvent(type, { key }))))""",
        keys,
    )
    page.keyboard.press("Enter")
    expect(view.stat("level")).to_have_text("2/2")
    expect(view.button("start")).to_be_focused()
    assert notebook.cells() == cells


def test_a_finger_searches_without_clicking_and_a_tap_in_the_lens_picks(tablet):
    view = HuntView(tablet, PATIENT, TALL_CELL)
    tablet.execute("lens.hunt.click(*lens.hunt.target, 1)")  # Level 2's has room above it.
    x, y = view.target()
    expect(view.stat("level")).to_have_text("2/2")
    view.button("start").tap()
    before, finger = scroll_top(tablet.page), Finger(tablet.page)
    finger.slide(view.on_page(x, y + 100), view.on_page(x, y))
    finger.lift()
    above = max(x, 80), y - 80 - 26 * 800 / view.canvas.bounding_box()["width"]
    wait_until(lambda: view.color_at(*above) == "#FF2030", "the lens above the finger")
    assert (view.snapshot()["found"], view.snapshot()["misses"]) == (1, 0)
    assert scroll_top(tablet.page) == before
    assert view.canvas.evaluate("(it) => it.width / it.clientWidth") == 2
    tablet.page.touchscreen.tap(*view.on_page(*above))
    expect(view.part("result")).to_contain_text("全部找到了")


def test_the_lens_stays_under_a_still_mouse_when_the_page_scrolls(notebook, page):
    view = HuntView(notebook, PATIENT, TALL_CELL)
    notebook.execute("lens.hunt.click(*lens.hunt.target, 1)")  # Level 2's has room above it.
    expect(view.stat("level")).to_have_text("2/2")
    x, y = view.target()
    view.start()
    left, top = view.on_page(x, y)
    page.mouse.move(left, top - 100)
    page.mouse.wheel(0, 100)
    wait_until(lambda: view.color_at(x + 6, y) == "#FF2030", "the lens to reach the target")


def test_a_finger_on_a_slider_pauses_the_level_and_does_not_restart_it(bare_tablet):
    view = HuntView(bare_tablet, PATIENT)
    view.root.locator("summary").tap()
    view.button("start").tap()
    expect(view.stat("time")).not_to_have_text("600.0 s")
    slider = view.root.get_by_role("slider", name="时间")
    slider.scroll_into_view_if_needed()
    box, finger = slider.bounding_box(), Finger(bare_tablet.page)
    middle = box["y"] + box["height"] / 2
    finger.slide((box["x"] + box["width"] / 2, middle), (box["x"] + 1, middle))
    finger.lift()
    wait_until(lambda: bare_tablet.python("lens.time") == 0.5, "the slider's value")
    view.expect_phase("paused")
    assert 300 < view.snapshot()["seconds_left"] < 600


def test_sliders_and_traits_agree(bare):
    view = HuntView(bare, PATIENT)
    view.root.locator("summary").click()
    view.root.get_by_role("slider", name="Zoom").press("ArrowRight")
    expect(view.part("line")).to_contain_text("3.5×")
    bare.execute("lens.colorblind = True; lens.lens_radius = 120")
    expect(view.root.get_by_role("checkbox")).to_be_checked()
    expect(view.root.get_by_role("slider", name="Lens size")).to_have_value("120")
    assert bare.python("lens.zoom") == 3.5


@pytest.mark.parametrize(("motion", "animations"), [("no-preference", 3), ("reduce", 0)])
def test_a_miss_shakes_and_flashes_unless_motion_is_reduced(bare, page, motion, animations):
    page.emulate_media(reduced_motion=motion)
    view = HuntView(bare, PATIENT)
    seen = view.part("stage").evaluate_handle(
        """(stage) => {
            const seen = {};
            new MutationObserver(() => {
                seen.toast ??= stage.textContent;
                seen.animations ??= stage.getAnimations({ subtree: true }).length;
            }).observe(stage, { childList: true });
            return seen;
        }"""
    )
    view.start()
    view.click(10, 10)
    view.settle()
    assert seen.json_value() == {"toast": "-3s", "animations": animations}
