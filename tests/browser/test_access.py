"""Sound, motion, screen readers, themes and languages."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from .board import CHINESE, centre, pass_frames, show, show_slots

AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"
CHAIN = [[1] * 9, [1], [2] * 8]


def tones_during(board, act):
    before = board.page.evaluate("probe.tones")
    act()
    board.settle()
    return board.page.evaluate("probe.tones") - before


@pytest.mark.usefixtures("motion")
def test_sound_is_off_until_it_is_turned_on(bare, page):
    contexts = page.evaluate("probe.audioContexts")
    board = show_slots(bare, CHAIN)
    expect(board.button("sound")).to_have_attribute("aria-pressed", "false")
    assert tones_during(board, lambda: board.drag(1, 0)) == 0
    assert page.evaluate("probe.audioContexts") == contexts
    board.press("sound")
    expect(board.button("sound")).to_have_attribute("aria-pressed", "true")
    assert tones_during(board, lambda: board.drag(2, 0)) > 0
    page.evaluate("probe.speakers.suspend()")  # As iOS does when the screen locks.
    assert tones_during(board, lambda: board.press("deal")) > 0
    page.wait_for_function("probe.speakers.state === 'running'")
    board.press("sound")
    assert tones_during(board, lambda: board.press("deal")) == 0


def pictures_during_a_chain(bare):
    """How many different pictures the canvas shows from before a chain until it has settled."""
    board = show_slots(bare, CHAIN)
    pass_frames(bare.page)
    recording = board.canvas.evaluate_handle(
        """(canvas) => {
            const pictures = new Set();
            const record = () => {
                pictures.add(canvas.toDataURL());
                if (canvas.isConnected) requestAnimationFrame(record);
            };
            record();
            return pictures;
        }"""
    )
    bare.execute("board.move(1, 0)")
    board.expect_coins([[], [], [3, 3]])
    pass_frames(board.settle().page, 2)
    return recording.evaluate("(pictures) => pictures.size")


@pytest.mark.usefixtures("motion")
def test_reduced_motion_goes_straight_to_the_result(bare, page):
    assert pictures_during_a_chain(bare) > 3
    page.emulate_media(reduced_motion="reduce")
    assert pictures_during_a_chain(bare) in (2, 3)  # Before, after, and after but finer.


def test_a_screen_reader_can_follow_the_game(bare):
    board = show_slots(bare, [[1] * 9, [3, 1]])
    live = board.part("live")
    expect(live).to_have_attribute("aria-live", "polite")
    expect(board.slot(0)).to_have_accessible_name(re.compile(r"1\b.*9 copper", re.I))
    expect(board.slot(2)).to_have_accessible_name(re.compile("empty", re.I))
    expect(board.slot(5)).to_have_accessible_name(re.compile("locked", re.I))
    board.drag(1, 0)
    expect(live).to_contain_text("100")
    expect(board.slot(0)).to_have_accessible_name(re.compile("2 silver", re.I))
    board.press("deal")
    expect(live).to_contain_text(re.compile("dealt", re.I))


def use_theme(notebook, theme):
    notebook.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
    is_light = str(theme == "light").lower()
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", is_light)
    expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)


@pytest.fixture(params=["light", "dark"])
def theme(request, notebook):
    use_theme(notebook, request.param)
    yield request.param
    use_theme(notebook, "light")


def serious_violations(page):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(
        """async () => {
            const ours = [...document.querySelectorAll(".coinrush-shell, .coinrush-panel")];
            const moving = ours.flatMap((part) => part.getAnimations({ subtree: true }));
            for (const animation of moving) animation.cancel();
            const rules = { "label-content-name-mismatch": { enabled: true } };  // Off by default.
            const { violations } = await axe.run(ours, { rules });
            return violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ id, nodes }) => nodes.map((it) => [id, it.html, it.failureSummary]));
        }"""
    )


def test_a_slot_is_named_with_the_words_on_its_label(every_screen):
    board = show_slots(every_screen, [[], [2, 1, 1], [1, 2] * 5])
    expect(board.slot(0)).to_have_accessible_name(re.compile(board.slot(0).inner_text().strip()))
    assert serious_violations(board.page) == []


def test_axe_finds_nothing_serious_in_either_theme(notebook, page, theme):
    board = show(notebook, "Playground(Game(slots=[[1, 2] * 5] * 5))")
    expect(board.root).to_have_attribute("data-theme", theme)
    expect(page.locator(".coinrush-note[role=status]").last).to_be_attached()
    assert serious_violations(page) == []
    board.press("deal")
    expect(board.part("over")).to_be_visible()
    assert serious_violations(page) == []


def test_the_theme_follows_vs_code_and_the_system_unless_it_is_given(notebook, page):
    board = show(notebook, "CoinRush(seed=7)")
    try:
        page.evaluate("delete document.body.dataset.jpThemeLight")
        page.emulate_media(color_scheme="dark")
        expect(board.root).to_have_attribute("data-theme", "dark")
        for kind, theme in [("vscode-light", "light"), ("vscode-high-contrast", "dark")]:
            page.evaluate("(kind) => { document.body.dataset.vscodeThemeKind = kind; }", kind)
            expect(board.root).to_have_attribute("data-theme", theme)
        notebook.execute("board.theme = 'light'")
        expect(board.root).to_have_attribute("data-theme", "light")
    finally:
        page.evaluate("delete document.body.dataset.vscodeThemeKind")
        page.evaluate("document.body.dataset.jpThemeLight = 'true'")


# The brightness, from 0 to 255, of every visible background and of all text in the panel.
PANEL_COLORS = """() => {
    const parts = [...document.querySelectorAll(".coinrush-panel, .coinrush-panel *")].filter(
        (it) => it.checkVisibility() && !it.closest(".coinrush-shell, .noUi-target"),
    );
    const brightness = (color) => {
        const [red, green, blue, opacity = 1] = color.match(/[\\d.]+/g).map(Number);
        return opacity > 0.5 ? [(red + green + blue) / 3] : [];
    };
    const hasText = (it) =>
        it.matches("select, textarea, [type=text], [type=number]") ||
        [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    return [
        parts.flatMap((it) => brightness(getComputedStyle(it).backgroundColor)),
        parts.filter(hasText).flatMap((it) => brightness(getComputedStyle(it).color)),
    ];
}"""
# VS Code marks its theme on the body, but keeps ipywidgets' light colours on a white area.
ACT_LIKE_DARK_VS_CODE = """(playground) => {
    delete document.body.dataset.jpThemeLight;
    document.body.dataset.vscodeThemeKind = "vscode-dark";
    const style = document.createElement("style");
    style.textContent = ".cell-output-ipywidget-background { background: white !important }";
    playground.before(style);
    playground.parentElement.classList.add("cell-output-ipywidget-background");
}"""


def test_a_playground_is_dark_throughout_in_dark_vs_code_or_when_asked(notebook, page):
    board = show(notebook, "Playground(seed=7, forecast=False, theme='dark')")
    playground = page.locator(".coinrush-playground")

    def expect_dark():
        expect(board.root).to_have_attribute("data-theme", "dark")
        backgrounds, texts = page.evaluate(PANEL_COLORS)
        assert max(backgrounds) < 128 < min(texts)

    expect(playground.locator(".noUi-handle").first).to_have_accessible_name("Tier count")
    for drawer in playground.locator(".jupyter-widget-Collapse-header").all():
        drawer.click()
    expect_dark()
    notebook.execute("board.board.theme = None")
    expect(board.root).to_have_attribute("data-theme", "light")
    try:
        playground.evaluate(ACT_LIKE_DARK_VS_CODE)
        expect_dark()
        expect(playground.locator("..")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    finally:
        page.evaluate("delete document.body.dataset.vscodeThemeKind")
        page.evaluate("document.body.dataset.jpThemeLight = 'true'")


def is_visible_to_the_eye(part):
    """Whether hiding `part` changes the picture of the page there, and just around it."""
    box = part.bounding_box()
    clip = {"x": box["x"] - 2, "y": box["y"] - 2}
    clip |= {"width": box["width"] + 4, "height": box["height"] + 4}
    shown = part.page.screenshot(clip=clip)
    part.evaluate("(it) => { it.style.visibility = 'hidden' }")
    hidden = part.page.screenshot(clip=clip)
    return Image.open(io.BytesIO(shown)).tobytes() != Image.open(io.BytesIO(hidden)).tobytes()


def test_high_contrast_and_a_right_to_left_page_lose_nothing(notebook, page):
    page.emulate_media(forced_colors="active")
    page.evaluate("document.dir = 'rtl'")
    board = show(notebook, "Playground(GameConfig(move_limit=3), forecast=False)")
    for part in board.root, page.locator(".coinrush-panel").first:
        expect(part).to_have_css("direction", "ltr")
    slider = page.locator(".coinrush-merge_threshold")  # At the middle of its range.
    expect(slider).to_have_attribute("data-off", "false")
    handle, track = (centre(slider.locator(it)) for it in (".noUi-handle", ".noUi-base"))
    assert handle == pytest.approx(track, abs=3)

    for mark in ".coinrush-pips i", ".coinrush-bar", ".noUi-connects":
        assert is_visible_to_the_eye(page.locator(mark).first), mark
    expect(page.locator(".coinrush-tabs .mod-active")).to_have_css("outline-width", "3px")
    board.press("deal")
    expect(board.button("deal")).to_have_css("outline-style", "solid")


def test_a_chinese_browser_gets_chinese_unless_a_language_is_given(tablet):
    board = show(tablet, "Playground(seed=7)")
    label = tablet.page.locator(".coinrush-merge_threshold label")
    expect(board.root).to_have_attribute("lang", "zh-Hans")
    expect(board.button("deal")).to_contain_text(CHINESE)
    expect(board.slot(0)).to_have_accessible_name(CHINESE)
    expect(label).to_contain_text(CHINESE)
    tablet.execute("board.board.language = 'en'")
    expect(board.root).to_have_attribute("lang", "en")
    expect(board.button("deal")).to_contain_text("Deal")
    expect(label).to_have_text("Merge threshold")


def test_an_english_browser_gets_chinese_when_it_is_asked_for(bare):
    board = show(bare, "CoinRush(seed=7, language='zh')")
    expect(board.root).to_have_attribute("lang", "zh-Hans")
    board.press("hint")
    expect(board.message("hint")).to_contain_text(CHINESE)
    assert not re.search("[A-Za-z]{3}", board.root.inner_text())
