"""The seed, and starting again from it."""

import html
from functools import partial
from typing import NamedTuple

import ipywidgets

from ...core.errors import ConfigError, Fault
from ...core.rng import parse_seed_text
from ...rush.game import Game
from ...rush.timeline import Timeline
from ...rush.widget.board import CoinRush
from .config_box import ConfigBox
from .notes import Words
from .past import Origin, has_play_to_lose
from .section import Section, row, styled


class _Request(NamedTuple):
    """A new game that waits for the player's say. It lapses if `timeline` is played on."""

    seed: int | None
    timeline: Timeline


class SeedBox(Section):
    def __init__(self, board: CoinRush, origin: Origin, config_box: ConfigBox) -> None:
        super().__init__(board)
        # Sent when the box is left, and so ahead of the click that left it.
        self.text = ipywidgets.Text(continuous_update=False)
        self.new_game = ipywidgets.Button()
        self.new_seed = ipywidgets.Button()
        self.confirm = ipywidgets.Button()
        self.keep = styled(ipywidgets.Button(), "keep")
        self._asking = ipywidgets.HTML()
        question = ipywidgets.VBox([self._asking, row(self.keep, self.confirm)])
        self.question = styled(question, "question")
        parts = [row(self.text, row(self.new_game, self.new_seed)), self.question, self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "seed")
        self._origin = origin
        self._config_box = config_box
        self._shown_game: Game | None = None
        self._request: _Request | None = None
        config_box.text.observe(lambda _: self.note.clear(), "value")
        self.text.observe(lambda _: self._show_caption(), "value")
        self.on_click(self.new_game, lambda: self._ask_or_start(self.text.value))
        self.on_click(self.new_seed, partial(self._ask_or_start, ""))
        self.on_click(self.confirm, partial(self._answer, starts=True))
        self.on_click(self.keep, partial(self._answer, starts=False))

    def enter(self, text: str) -> None:
        self.text.value = text
        self.attempt(partial(self._ask_or_start, text))

    def _ask_or_start(self, typed: str) -> None:
        self._request = None
        seed = parse_seed_text(typed) if typed.strip() else None
        if self._config_box.has_mistake:
            raise ConfigError(Fault("unmended", "the config's text has a mistake"))
        game = self.board.game
        if not has_play_to_lose(game):
            self.board.new_game(seed)
            return
        self.board.stop_autoplay()
        self._request = _Request(seed, game.timeline)
        self._asking.value = html.escape(self.words["give_up"].format(score=game.score))
        self.show()
        self.keep.focus()

    def _answer(self, *, starts: bool) -> None:
        request, self._request = self._request, None
        if request is None:
            return
        self.new_game.focus()  # The question goes, and keys must not fall to the notebook.
        if starts:
            self.board.new_game(request.seed)
        else:
            self.text.value = str(self.board.game.seed)

    def show(self) -> None:
        game = self.board.game
        # Only for another game, so that a seed being typed isn't overwritten.
        if self._shown_game is not game:
            self._shown_game = game
            self.text.value = str(game.seed)
        if self._request and self._request.timeline is not game.timeline:
            self._request = None
        self.question.layout.display = None if self._request else "none"
        self._show_caption()

    def _show_caption(self) -> None:
        game = self.board.game
        is_in_play = self.text.value.strip() == str(game.seed)
        caveat = self._origin.caveat(game) if is_in_play else "other_seed"
        caption = self.words[caveat or "seed.help"].format(seed=game.seed)
        self.note.caption(caption, is_alert=caveat is not None)

    def translate(self, words: Words) -> None:
        super().translate(words)
        self.text.description, self.text.placeholder = words["seed"], words["random"]
        self.confirm.description, self.keep.description = words["confirm"], words["keep"]
        for name in ("new_game", "new_seed"):
            button = getattr(self, name)
            button.description, button.tooltip = words[name], words[f"{name}.help"]
