"""Editing own rules and the difficulty curve in the panel, and sharing them."""

from playwright.sync_api import expect

from coinrush_widget import Challenge, presets

from .board import show
from .driver import wait_until
from .test_rush import NOTE_THE_CLIPBOARD


def test_a_rule_is_edited_undone_and_shared(notebook, page):
    notebook.execute("from coinrush_widget import presets")
    show(notebook, "Playground(presets.RUSH, seed=7, forecast=False)")
    editor = page.locator(".coinrush-tables")

    def wait_for(expression, value):
        wait_until(lambda: notebook.python(expression) == value, f"{expression} to be {value}")

    page.get_by_role("button", name="Difficulty").click()
    share = editor.locator('[name="percent-1"]')
    share.fill("100")
    share.press("Enter")
    wait_for("board.deal_table and board.deal_table(1).tier_percents[0]", 100)
    last, card = (it.bounding_box() for it in (editor.locator('[name="share-6"]'), editor))
    assert last["y"] + last["height"] <= card["y"] + card["height"]
    page.locator('[data-action="undo-rules"]').click()
    wait_for("board.deal_table", None)

    page.get_by_role("button", name="Own rules").click()
    editor.locator("td").first.click()
    page.keyboard.type("25\n")
    wait_for("board.points and board.points(1, 1)", 25)
    expect(editor).to_contain_text("Tier 1, at step 1 of a chain, scores 2,500.")
    editor.locator('[data-action="rule-may_stack"]').click()
    editor.locator("td").nth(2).click()
    wait_for("board.may_stack and board.may_stack(1, 2)", False)

    page.evaluate(f"() => {{ {NOTE_THE_CLIPBOARD} }}")
    page.locator('[data-action="share-rules"]').click()
    expect(page.locator(".coinrush-shared")).to_contain_text("Code copied")
    assert Challenge.from_code(page.evaluate("window.copied")).config == presets.RUSH.replace(
        points=lambda tier, step: 25 if tier == step == 1 else tier * 2 ** (step - 1),
        may_stack=lambda tier, onto: (tier, onto) != (1, 2),
    )
