"""The static site, built by the command and visited as a class would.

.ci/run names a wheel in COINRUSH_WHEEL. Without that, the site is built from the checkout.
"""

import os
import subprocess
import sys
import time
import zipfile
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from coinrush_widget import Challenge, Game, actions, bots, lab, presets
from coinrush_widget.site import lite

from .board import CHINESE, Board, settle
from .driver import CHROMIUM_FLAGS, PATIENCE_SECONDS, chromium_path, new_page, write_notebook
from .site import START_SECONDS, first_board, serve

CHALLENGE = Challenge(presets.RUSH.replace(deal_limit=3, merge_threshold=5), 7, "Week 3")
STARTING = {"timeout": START_SECONDS * 1000}
LESSON = [
    "%pip install coinrush-widget\n"
    "from coinrush_widget import CoinRush, best_scores\n"
    "print('best', best_scores()[0]['score'])\n"
    "CoinRush(seed=1)",
    "board = CoinRush(seed=1, keep='saved-games/lesson.json')\n"
    "board.deal()\n"
    "print('kept', len(CoinRush(seed=1, keep='saved-games/lesson.json').game.actions))",
    # While it waits for an answer, this kernel can't hear what the other tab saves.
    "from coinrush_widget.core import store\ninput()\nstore.set_flag('notebook')",
    "import asyncio\n"
    "from coinrush_widget.tour.profiles import read_team_members\n"
    "while not read_team_members():\n"
    "    await asyncio.sleep(0.05)\n"
    "print('merged', store.has_flag('notebook'), len(best_scores()))",
    "from coinrush_widget import lab",
]
NOTEBOOKS = ["Lesson #1.ipynb", "Untitled.ipynb"]
REFUSE_LOCAL_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") },
})"""
AS_IN_SAFARI_16 = """
    delete AbortSignal.any, delete Promise.withResolvers, delete Promise.try;
    delete Object.groupBy, delete Map.groupBy, delete URL.canParse, delete URL.parse;
    delete Element.prototype.checkVisibility, delete window.requestIdleCallback;
"""
LAST_WEEK = time.time() - 7 * 24 * 3600
# Both names lead to our server. To the browser, a page from the second comes by plain HTTP.
HOST_NAMES = (
    "--host-resolver-rules=MAP localhost 127.0.0.1, MAP classroom.test 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    work = tmp_path_factory.mktemp("site")
    environment = os.environ | {"COINRUSH_HOME": str(work / "home")}
    if wheel := os.environ.get("COINRUSH_WHEEL"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(work / "installed")
        environment["PYTHONPATH"] = str(work / "installed")
    for name in NOTEBOOKS:
        write_notebook(work / name, LESSON)
    command = [sys.executable, "-c", "from coinrush_widget.cli import main; main()", "site"]
    arguments = ["www/class", "--challenge", CHALLENGE.to_code(), *NOTEBOOKS]
    subprocess.run([*command, *arguments], cwd=work, env=environment, check=True)
    # A browser keeps a file without asking for a tenth of its age.
    for path in (work / "www").rglob("*"):
        os.utime(path, (LAST_WEEK, LAST_WEEK))
    return work / "www" / "class"


@pytest.fixture
def host(site):
    with serve(site) as host:
        yield host


@pytest.fixture
def school_browser(browser, tmp_path):
    """A page in a browser that refuses IndexedDB and local storage, as it may in a frame.

    Chromium's headless shell can't block third-party storage. So files in the place of its folders
    make IndexedDB fail with the same error, and a script refuses local storage.
    """
    (tmp_path / "profile/Default").mkdir(parents=True)
    for name in "IndexedDB", "WebStorage":
        (tmp_path / "profile/Default" / name).touch()
    with browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=chromium_path(),
        args=[*CHROMIUM_FLAGS, HOST_NAMES],
        locale="en-US",
        reduced_motion="reduce",
    ) as context:
        context.add_init_script(REFUSE_LOCAL_STORAGE)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context.new_page()


@pytest.fixture
def visitor(browser, host):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = new_page(browser, reduced_motion="reduce", permissions=clipboard)
    page.context.add_init_script(AS_IN_SAFARI_16)
    requests = []  # The context hears of those of workers and of other tabs too.
    page.context.on("request", lambda request: requests.append(request.url))
    yield page
    page.context.close()
    assert any(url.endswith(".wasm.bin") for url in requests)
    ours = urljoin(host.url, "/"), "blob:", "data:"
    assert [url for url in requests if not url.startswith(ours)] == []


def play_to_the_end(board):
    game = CHALLENGE.start()
    while not game.over:
        move = bots.tidy(game.copy())
        game.move(*move) if move else game.deal()
    for action in game.actions:
        if isinstance(action, actions.Move):
            board.drag(action.source, action.target)
            board.settle()
        else:
            board.press("deal")
    return game


def choose(page, game):
    page.click(f'a[href="#{game}"]')
    stage = page.locator(f'[data-game="{game}"]')
    expect(stage.locator(".coinrush-shell:visible").first).to_be_visible(**STARTING)
    return stage


def run_cell(page, index):
    cell = page.locator(".jp-CodeCell").nth(index)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_a_class_plays_a_challenge_hands_it_in_and_opens_the_lesson(visitor, host):
    page = visitor
    page.goto(host.url)
    expect(page.locator(".site-loading")).to_contain_text("Loading")
    board = first_board(page)
    assert host.missing == []  # Any would be shown as a failure.
    # Clearing the storage makes the browser close the kernel's connection to it.
    cleared = {"origin": urljoin(host.url, "/").rstrip("/"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    game = play_to_the_end(board)
    assert game.score > 0
    expect(page.locator("[data-note]")).to_have_count(0)

    page.reload()
    board = first_board(page)
    board.root.locator('input[name="player"]').fill("Ada")
    board.press("copy_result")
    expect(board.button("copy_result")).to_contain_text("Copied")
    code = page.evaluate("navigator.clipboard.readText()")
    link, last = code.splitlines()[-2:]
    assert link.startswith(host.url)
    assert "?" not in link
    assert Game.from_code(last).actions == game.actions
    handed_in = lab.collect([code], challenge=CHALLENGE, progress=False).games
    assert handed_in[["player", "score", "counted"]].values.tolist() == [["Ada", game.score, True]]
    board.press("my_games")
    expect(board.part("game-list").locator("li")).to_contain_text([f"{game.score:,}"])
    board.press("close_games")

    sliders = choose(page, "sliders")
    expect(sliders.locator(".coinrush-summary")).to_contain_text("deals · ")
    laptop = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 640})
    expect(sliders.locator(".widget-slider:visible").first).to_be_in_viewport(ratio=1)
    page.set_viewport_size(laptop)
    expect(sliders.locator(".coinrush-legend .baseline")).to_have_count(0)  # None arrives as null.
    board = Board(sliders.locator(".coinrush")).show()
    board.button("bot").click()
    expect(board.button("undo")).to_have_attribute("aria-disabled", "false")
    sliders.locator(".coinrush-forecast select").first.select_option("planner")
    expect(sliders.locator(".coinrush-summary")).to_contain_text("can't run in a browser")
    board.button("bot").click()
    choose(page, "lens")
    tour = choose(page, "tour").locator(".citytour")

    with page.context.expect_page() as opened:
        page.click("text=Lesson 1")
    lesson = opened.value
    expect(lesson.locator(".jp-KernelName, .jp-Toolbar-kernelName").first).to_contain_text(
        "Pyodide", **STARTING
    )
    expect(lesson.locator("[data-note]")).to_have_count(0)
    output = run_cell(lesson, 0)
    expect(output).to_contain_text(f"best {game.score}", **STARTING)
    Board(output.locator(".coinrush")).show().press("deal")
    expect(run_cell(lesson, 0)).to_contain_text("Take back your game")
    expect(run_cell(lesson, 1)).to_contain_text("kept 1")

    question = run_cell(lesson, 2).locator("input")
    expect(question).to_be_visible()
    for action in "ranking", "choose-beijing", "join":
        settle(tour)
        tour.locator(f'[data-action="{action}"]:visible').last.click()
    expect(tour.locator('tr[aria-current="true"]')).to_contain_text("Beijing")
    question.press("Enter")
    expect(run_cell(lesson, 3)).to_contain_text("merged True 1")
    expect(run_cell(lesson, 4)).to_contain_text("This site has the games alone")


def test_a_game_of_rush_is_reviewed_and_a_turn_tried_again(visitor, host):
    challenge = Challenge(presets.RUSH, 7)
    visitor.goto(f"{host.url}?challenge={challenge.to_code()}")
    board, game = first_board(visitor), challenge.start()
    while not game.over:
        game.deal()
        board.press("deal")
    board.button("review").click()
    review = board.root.locator(".coinrush-review")
    expect(review).to_contain_text("The accuracy is approximate.", **STARTING)
    expect(review.locator('[data-action="costly_1"]')).to_have_attribute("aria-pressed", "true")
    for action in "try_again", "hand_in":
        settle(review)
        review.locator(f'[data-action="{action}"]').click()
    expect(review).to_contain_text("There is still", **STARTING)


def test_in_a_frame_with_a_bad_link_and_no_storage_it_says_so_and_plays_on(
    school_browser, site, host
):
    link = f"{host.url}?lang=zh&challenge={CHALLENGE.to_code()[:-3]}"
    (site.parent / "course.html").write_text(
        f'<iframe src="{link}" width=1000 height=700></iframe>'
    )
    school_browser.goto(urljoin(host.url, "/course.html").replace("127.0.0.1", "localhost"))
    frame = school_browser.frame_locator("iframe")
    expect(frame.locator('[data-note="storage"]')).to_contain_text(CHINESE)
    board = first_board(frame)
    expect(frame.locator('[data-note="badCode"]')).to_contain_text(CHINESE)
    expect(board.message("tutorial")).to_be_visible()
    board.press("end_tutorial")
    board.press("deal")
    expect(board.button("undo")).to_have_attribute("aria-disabled", "false")
    frame.locator('[data-action="language"]').click()
    expect(board.button("deal")).to_contain_text("Deal")


def test_by_plain_http_the_notebooks_say_what_they_lack(school_browser, host):
    page = school_browser
    page.goto(f"{host.url}tree/".replace("127.0.0.1", "classroom.test"))
    note = page.locator('[data-note="noServiceWorker"]')
    expect(note).to_contain_text("input()")
    names = page.locator(".jp-DirListing-itemText")
    expect(names).to_have_text(["Lesson 1.ipynb", "play.ipynb", "Untitled.ipynb"], **STARTING)
    note.get_by_role("button").click()
    expect(note).to_have_count(0)


def test_a_missing_file_is_named_and_trying_again_gets_the_rebuilt_site(visitor, site, host):
    page = visitor
    # They are asked for in this order, by the page, by JupyterLite, and by its kernel.
    files = [
        "/play-",
        "jupyter-lite.json",
        "bundle.js",
        "comlink.worker",
        "coinrush/kernel-",
        "wasm.bin",
    ]
    devtools = page.context.new_cdp_session(page)
    for name in files:
        devtools.send("Network.clearBrowserCache")
        host.withheld[:] = [f"*{name}*"]
        page.goto(host.url)
        failure = page.locator('#no-script:visible, [data-failed="true"]')
        expect(failure).to_contain_text(name, **STARTING)
        expect(page.get_by_role("button", name="Try again")).to_be_visible()

    lite.write_contents(site, None, ["Week 4.ipynb"])
    try:
        page.goto(host.url)
        expect(page.locator(".site-notebooks a")).to_have_text(["Week 4"])
        expect(failure).to_contain_text("404", **STARTING)
        host.withheld.clear()
        page.get_by_role("button", name="Try again").click()
        expect(first_board(page).slot(0)).to_be_visible(**STARTING)
    finally:
        lite.write_contents(site, CHALLENGE, ["Lesson 1.ipynb", "Untitled.ipynb", "play.ipynb"])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_on_a_phone_the_header_is_one_row_and_the_wait_teaches_the_game(browser, host, language):
    page = new_page(browser, viewport={"width": 360, "height": 640}, has_touch=True)
    with page.context:
        page.route(
            "**/config-utils.js", lambda route: route.fulfill(content_type="text/javascript")
        )
        page.goto(f"{host.url}?lang={language}")
        for shown in "figure >> nth=0", "figure >> nth=1", ".site-progress":
            expect(page.locator(shown)).to_be_in_viewport(ratio=1)
        assert page.locator("header").bounding_box()["height"] < 60
        for control in page.locator("header :is(a, button):visible").all():
            expect(control).to_be_in_viewport(ratio=0.99)
            assert control.evaluate("(it) => it.scrollWidth <= it.clientWidth")
        page.tap('[data-action="more"]')
        for control in "text=Lesson 1", '[data-action="language"]':
            expect(page.locator(control)).to_be_in_viewport(ratio=1)
