"""The static site, built by the command and visited as a class would.

.ci/run names a wheel in COINRUSH_WHEEL. Without that, the site is built from the checkout.
"""

import os
import subprocess
import sys
import zipfile
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from coinrush_widget import Challenge, Game, actions, bots, lab, presets

from .board import CHINESE, Board, settle
from .driver import new_page, write_notebook
from .site import START_SECONDS, first_board, serve

CHALLENGE = Challenge(presets.RUSH.replace(deal_limit=3, merge_threshold=5), 7, "Week 3")
STARTING = {"timeout": START_SECONDS * 1000}
LESSON = [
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
REFUSE_STORAGE = "indexedDB.open = () => { throw new DOMException('No', 'SecurityError') };"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    work = tmp_path_factory.mktemp("site")
    environment = os.environ | {"COINRUSH_HOME": str(work / "home")}
    if wheel := os.environ.get("COINRUSH_WHEEL"):
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(work / "installed")
        environment["PYTHONPATH"] = str(work / "installed")
    write_notebook(work / "my lesson.ipynb", LESSON)
    command = [sys.executable, "-c", "from coinrush_widget.cli import main; main()", "site"]
    arguments = ["www/class", "--challenge", CHALLENGE.to_code(), "my lesson.ipynb"]
    subprocess.run([*command, *arguments], cwd=work, env=environment, check=True)
    with serve(work / "www" / "class") as host:
        yield host


@pytest.fixture
def visitor(browser, host):
    clipboard = ["clipboard-read", "clipboard-write"]
    page = new_page(browser, reduced_motion="reduce", permissions=clipboard)
    requests = []  # The context hears of those of workers and of other tabs too.
    page.context.on("request", lambda request: requests.append(request.url))
    yield page
    page.context.close()
    assert any(url.endswith(".wasm.packed") for url in requests)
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
    game = play_to_the_end(first_board(page))
    assert game.score > 0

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
    expect(sliders.locator(".coinrush-summary")).to_contain_text("games: median score")
    expect(sliders).to_contain_text("You have no limit")  # None has arrived as null.
    board = Board(sliders.locator(".coinrush")).show()
    board.button("bot").click()
    expect(board.button("undo")).to_have_attribute("aria-disabled", "false")
    sliders.locator(".coinrush-forecast select").first.select_option("planner")
    expect(sliders.locator(".coinrush-summary")).to_contain_text("can't run in a browser")
    board.button("bot").click()
    choose(page, "lens")
    tour = choose(page, "tour").locator(".citytour")

    with page.context.expect_page() as opened:
        page.click("text=my lesson")
    lesson = opened.value
    expect(lesson.locator(".jp-KernelName, .jp-Toolbar-kernelName").first).to_contain_text(
        "Pyodide", **STARTING
    )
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


def test_with_a_bad_link_and_no_storage_it_says_so_and_plays_on(visitor, host):
    page = visitor

    def refuse_in_the_worker(route):
        response = route.fetch()
        route.fulfill(response=response, body=REFUSE_STORAGE + response.text())

    page.add_init_script(REFUSE_STORAGE)
    page.context.route("**/coinrush/kernel-*.js", refuse_in_the_worker)
    page.goto(f"{host.url}?lang=zh&challenge={CHALLENGE.to_code()[:-3]}")
    board = first_board(page)
    for note in "storage", "badCode":
        expect(page.locator(f'[data-note="{note}"]')).to_contain_text(CHINESE)
    board.press("deal")
    expect(board.button("undo")).to_have_attribute("aria-disabled", "false")
    page.click('[data-action="language"]')
    expect(board.button("deal")).to_contain_text("Deal")
