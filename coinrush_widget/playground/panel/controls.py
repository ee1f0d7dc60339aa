"""The panel's sections other than the sliders: presets, colours, JSON, seed and statistics."""

import html
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import ipywidgets

from ... import presets
from ...core.colors import LEAST_DISTANCE, distance, parse_color
from ...core.errors import ConfigError, Fault
from ...core.rng import parse_seed_text
from ...kit.backports import focus, set_newer_trait
from ...kit.traits import session_of
from ...presets import COLORBLIND_COLORS
from ...rush.config import NUMBERS, TAGS, GameConfig, full_palette, mechanics_used, tables_used
from ...rush.game import Game, timeline_of
from ...rush.timeline import Timeline
from ...rush.widget.board import CoinRush
from ..editing import (
    Reproducibility,
    change_config,
    changed_fields,
    configs_of,
    has_play_to_lose,
    preset_name,
    why_locked,
)
from .editor import RulesEditor
from .pasted import read_pasted_config
from .section import Section, Words, in_words, row, styled, value_in_words

CUSTOM = "custom"


class PresetMenu(Section):
    """The menu of presets, which set every rule at once, then Reset, and then `tools`."""

    def __init__(self, board: CoinRush, editor: RulesEditor, tools: ipywidgets.Widget) -> None:
        super().__init__(board)
        self._editor = editor
        self.menu = ipywidgets.Dropdown()
        self.reset = ipywidgets.Button()
        parts = [row(self.menu, self.reset, tools), self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "presets")
        self._is_relabelling = False
        self.on_input(self.menu, self._chosen, self._choose)
        self.on_click(self.reset, lambda: editor.apply(GameConfig()))

    def _chosen(self) -> object:
        if self._is_relabelling:
            return self.menu.value
        return preset_name(self._editor.shown) or CUSTOM

    def _choose(self, name: str) -> None:
        if name != CUSTOM:
            colors = self.board.game.config.tier_colors
            self._editor.apply(presets.BY_NAME[name].replace(tier_colors=colors))

    def show(self) -> None:
        self.menu.value = self._chosen()
        self.menu.disabled = self.reset.disabled = why_locked(session_of(self.board)) is not None

    def translate(self, words: Words) -> None:
        super().translate(words)
        self.menu.description = words["preset"]
        self.reset.description = words["reset"]
        self._is_relabelling = True  # Setting options selects the first, which must not apply.
        self.menu.options = [(words[name], name) for name in [*presets.BY_NAME, CUSTOM]]
        self._is_relabelling = False


class Colors(Section):
    """A colour picker for each tier, and the colour-blind palette."""

    def __init__(self, board: CoinRush) -> None:
        super().__init__(board)
        self.pickers = [
            ipywidgets.ColorPicker(concise=True, description=str(tier))
            for tier, _ in enumerate(board.game.config.palette, 1)
        ]
        self.colorblind = ipywidgets.Checkbox(indent=False)
        self._title = ipywidgets.Label()
        self._row = styled(ipywidgets.HBox(), "colors")
        parts = [row(self._title, self.colorblind), self._row, self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "palette")
        self._last_own_colors = GameConfig.tier_colors
        for index, picker in enumerate(self.pickers):
            self.on_input(picker, partial(self._color, index), partial(self._pick, index))
        self.on_input(self.colorblind, self._is_colorblind, self._use_colorblind)

    def _color(self, index: int) -> str:
        return self.board.game.config.palette[index].lower()

    def _pick(self, index: int, picked: str) -> None:
        config, color = self.board.game.config, parse_color("color", picked)
        colors = list(config.palette[: max(index + 1, len(config.tier_colors), config.tier_count)])
        colors[index] = color
        # If a tier that is not in play has a clashing colour, give it an unused default one.
        for unused in range(config.tier_count, len(colors)):
            if unused != index and distance(colors[unused], color) < LEAST_DISTANCE:
                others = (*colors[:unused], *colors[unused + 1 :])
                colors[unused] = full_palette(others)[len(others)]
        self._use(tuple(colors))

    def _is_colorblind(self) -> bool:
        return self.board.game.config.tier_colors == COLORBLIND_COLORS

    def _use_colorblind(self, wanted: bool) -> None:
        self._use(COLORBLIND_COLORS if wanted else self._own_colors())

    def _use(self, colors: tuple[str, ...]) -> None:
        change_config(session_of(self.board), self.board.game.config.replace(tier_colors=colors))

    def _own_colors(self) -> tuple[str, ...]:
        """The colours from before the colour-blind box was ticked, even in an earlier game."""
        used = [self._last_own_colors, *(it.tier_colors for it in configs_of(self.board.game))]
        return next(colors for colors in reversed(used) if colors != COLORBLIND_COLORS)

    def show(self) -> None:
        if not self._is_colorblind():
            self._last_own_colors = self.board.game.config.tier_colors
        for index, picker in enumerate(self.pickers):
            picker.value = self._color(index)
        self._row.children = self.pickers[: self.board.game.config.tier_count]
        self.colorblind.value = self._is_colorblind()
        for control in *self.pickers, self.colorblind:
            control.disabled = not session_of(self.board).mode.shows_game

    def translate(self, words: Words) -> None:
        super().translate(words)
        self._title.value = words["colors"]
        self.colorblind.description = words["colorblind"]
        for tier, picker in enumerate(self.pickers, 1):
            set_newer_trait(picker, "tooltip", words["tier_color"].format(tier=tier))


class ConfigBox(Section):
    """The whole config as text, to copy or paste."""

    def __init__(
        self, board: CoinRush, editor: RulesEditor, reproducibility: Reproducibility
    ) -> None:
        super().__init__(board)
        self._editor = editor
        self.text = ipywidgets.Textarea(rows=12, continuous_update=False)
        self.apply = ipywidgets.Button()
        self.revert = ipywidgets.Button()
        parts = [self.text, row(self.apply, self.revert), self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "json")
        self._reproducibility = reproducibility
        self._shown_config: GameConfig | None = None
        self._accepted_text: str | None = None
        self.on_input(self.text, lambda: self._accepted_text, self._apply)
        self.on_click(self.apply, lambda: self._apply(self.text.value))
        self.on_click(self.revert, self.discard_edits)

    @property
    def has_mistake(self) -> bool:
        return self._accepted_text is None

    def _apply(self, text: str) -> None:
        self._accepted_text = None  # It stays None if the text is refused.
        self._editor.apply(read_pasted_config(text))
        self.discard_edits()

    def show(self) -> None:
        # Rewrite the text only for a new config, so that text with a mistake can be corrected.
        if self._shown_config != self._editor.shown:
            self.discard_edits()
        self.text.disabled = self.apply.disabled = why_locked(session_of(self.board)) is not None
        game = self.board.game
        is_in_play = self._shown_config == game.config
        caveat = self._reproducibility.caveat(game) if is_in_play else "json.proposed"
        self.note.caption(self.words[caveat or "json.help"], is_alert=caveat is not None)

    def discard_edits(self) -> None:
        self._shown_config = self._editor.shown
        self._accepted_text = self._shown_config.to_json()
        self.text.value = self._accepted_text

    def translate(self, words: Words) -> None:
        super().translate(words)
        self.text.description = words["json"]
        self.apply.description, self.revert.description = words["apply"], words["revert"]


class _PendingGame(NamedTuple):
    """A new game that awaits confirmation. It is dropped if the game moves on from `timeline`."""

    seed: int | None
    timeline: Timeline


class SeedBox(Section):
    """The seed, and the buttons that start a new game."""

    def __init__(
        self,
        board: CoinRush,
        editor: RulesEditor,
        reproducibility: Reproducibility,
        config_box: ConfigBox,
    ) -> None:
        super().__init__(board)
        self._editor = editor
        # The text is sent when the box loses focus, so it arrives before a click on New game.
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
        self._reproducibility = reproducibility
        self._config_box = config_box
        self._shown_game: Game | None = None
        self._pending: _PendingGame | None = None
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
        self._pending = None
        seed = parse_seed_text(typed) if typed.strip() else None
        if self._config_box.has_mistake:
            raise ConfigError(Fault("unmended", "the config's text has a mistake"))
        game = session_of(self.board).own_game
        if not has_play_to_lose(game):
            self._editor.new_game(seed)
            return
        self.board.stop_autoplay()
        self._pending = _PendingGame(seed, timeline_of(game))
        self._asking.value = html.escape(self.words["give_up"].format(score=game.score))
        self.show()
        focus(self.keep)

    def _answer(self, *, starts: bool) -> None:
        pending, self._pending = self._pending, None
        if pending is None:
            return
        focus(self.new_game)  # The focused button is hidden, and keys must not reach the notebook.
        if starts:
            self._editor.new_game(pending.seed)
        else:
            self.text.value = str(session_of(self.board).own_game.seed)

    def show(self) -> None:
        game = session_of(self.board).own_game
        # Rewrite the box only for a new game, so that a seed being typed isn't overwritten.
        if self._shown_game is not game:
            self._shown_game = game
            self.text.value = str(game.seed)
        if self._pending and self._pending.timeline is not timeline_of(game):
            self._pending = None
        self.question.layout.display = None if self._pending else "none"
        self._show_caption()

    def _show_caption(self) -> None:
        game = session_of(self.board).own_game
        is_in_play = self.text.value.strip() == str(game.seed)
        caveat = self._reproducibility.caveat(game) if is_in_play else "other_seed"
        caption = self.words[caveat or "seed.help"].format(seed=game.seed)
        self.note.caption(caption, is_alert=caveat is not None)

    def translate(self, words: Words) -> None:
        super().translate(words)
        self.text.description, self.text.placeholder = words["seed"], words["random"]
        self.confirm.description, self.keep.description = words["confirm"], words["keep"]
        for name in ("new_game", "new_seed"):
            button = getattr(self, name)
            button.description, button.tooltip = words[name], words[f"{name}.help"]


BEST_SCORES_SHOWN = 10


class Statistics(Section):
    """This game's figures, and the best score for each config."""

    def __init__(self, board: CoinRush) -> None:
        super().__init__(board)
        self.widget = styled(ipywidgets.HTML(), "statistics")
        self.is_open = False

    def show(self) -> None:
        if not self.is_open:
            return  # Updating a closed drawer would cost a second message for every move.
        words = self.words
        figures = [(words[name], value) for name, value in self.board.game.statistics().items()]
        self.widget.value = _table(words["this_game"], figures) + self._best_scores()

    def _best_scores(self) -> str:
        best = sorted(
            session_of(self.board).results.scores.all_bests().items(), key=lambda it: -it[1]
        )
        try:
            rows = [(self._name(key), score) for key, score in best[:BEST_SCORES_SHOWN]]
        except ConfigError as error:  # A row in the database is damaged.
            return f"<p>{html.escape(in_words(error, self.words))}</p>"
        table = _table(self.words["best_scores"], rows)
        return table if rows else f"{table}<p>{self.words['no_scores']}</p>"

    def _name(self, rules: str) -> str:
        """The preset, or else the numbers that differ from the default; then the rest."""
        config, words = GameConfig.from_json(rules), self.words
        if preset := preset_name(config):
            return words[preset]
        standard = config.replace(**{name: getattr(GameConfig, name) for name in TAGS})
        if preset := preset_name(standard):
            parts, numbers = [words[preset]], []
        else:
            parts, numbers = [], changed_fields(config, NUMBERS)
        for name in *numbers, *mechanics_used(config):
            parts.append(f"{words[name]} {value_in_words(getattr(config, name), words)}")
        parts += [words["own"].format(name=words[name]) for name in tables_used(config)]
        return ", ".join(parts)


def _table(caption: str, rows: Iterable[tuple[str, int]]) -> str:
    cells = "".join(
        f'<tr><th scope="row">{name}</th><td>{value:,}</td></tr>' for name, value in rows
    )
    return f"<table><caption>{caption}</caption>{cells}</table>"
