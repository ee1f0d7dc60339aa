"""A City Tour on a page, as a player sees and handles it."""

from pathlib import Path

from playwright.sync_api import expect

from .board import Board, settle

PLAYING = (Path(__file__).parents[1] / "tour" / "playing.py").read_text(encoding="utf-8")


class TourView:
    def __init__(self, notebook, profile, **options):
        notebook.execute(f"{PLAYING}\nfrom coinrush_widget import CityTour")
        notebook.run(f"widget = CityTour(profile={profile!r}, **{options})\nwidget")
        self.notebook, self.page = notebook, notebook.page
        self.root = self.page.locator(".citytour").first
        self.board = Board(self.root.locator(".coinrush"))
        self.dialog = self.root.get_by_role("dialog")
        self.expect_screen("home")

    def button(self, action):
        return self.root.locator(f'[data-action="{action}"]:visible').last

    def press(self, *actions, how="click"):
        """`how` is "click", "tap" or a key."""
        for action in actions:
            button = self.button(action)
            button.wait_for()
            settle(self.root)
            getattr(button, how)() if how in ("click", "tap") else button.press(how)
            expect(self.root).to_have_attribute("data-settled", "true")

    def double_click(self, action, then_under_the_pointer):
        """The second click comes late enough to land on the next screen."""
        self.press(action)
        target = self.button(then_under_the_pointer)
        target.hover()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        expect(self.root).to_have_attribute("data-settled", "true")

    def expect_screen(self, screen):
        expect(self.root).to_have_attribute("data-screen", screen)

    def play_with_the_mouse(self):
        """As the tidy bot would."""
        self.board.show()
        while not self.notebook.python("widget.run.won"):
            if move := self.notebook.python("bots.tidy(widget.run.game)"):
                self.board.drag(*move)
            else:
                self.board.button("deal").click()
            self.board.settle()
