"""The Coin Rush board: a live view of one `Game`."""

import difflib
import os
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ... import presets
from ...core.checks import short_repr, unknown_name
from ...core.errors import ConfigError, IllegalMoveError
from ...kit.widget import BridgedWidget, Intent
from .. import advice, bots
from ..actions import Move
from ..config import SPELLINGS, GameConfig
from ..events import Event
from ..game import Game
from ..tutorial import LESSONS, Tutorial
from .autoplay import Autoplay, parse_speed
from .autosave import Autosave
from .score_keeper import Keeping
from .session import BoardIntents
from .state import describe_events, describe_position, with_still_picture
from .traits import GameTraits

VIEW_OPTIONS = ("language", "theme", "layout", "tabbable", "tooltip")
ARGUMENTS = ("game", "seed", "autosave", *VIEW_OPTIONS)


class CoinRush(GameTraits, BridgedWidget):
    """The playable board. Every config field is a keyword argument and a trait.

    `game` is a `Game` to show, or a `GameConfig` to start one with. With `autosave`, the game
    is saved to that file after every action, and a game found there is resumed instead.
    `language` is "en" or "zh", and `theme` "light" or "dark"; both follow the host if left out.
    """

    _bundle_name = "rush"

    autoplaying = traitlets.Bool(False, read_only=True)

    _autoplay: Autoplay | None = None
    _unsubscribe: Callable[[], None] | None = None

    def __init__(
        self,
        game: Game | GameConfig | None = None,
        *,
        seed: int | None = None,
        autosave: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        view_options = {name: options.pop(name) for name in VIEW_OPTIONS if name in options}
        game = _game_to_show(game, seed, options)
        saver = None if autosave is None else Autosave(autosave)
        if saver and (resumed := saver.resume()):
            game, options = resumed, {}
        self._game = game
        super().__init__(game._lock, **view_options)
        # Only now, so that a bad argument changes neither the disk nor the caller's game.
        if saver:
            saver.take_over(game)
        game.configure(**options)
        self._intents = BoardIntents(self)
        self._tutorial: Tutorial | None = None
        self._hint: advice.Hint | None = None
        self._scene = 0
        self._watchers: list[Callable[[], None]] = []
        self._keeping = Keeping(game, saver, self._publish)
        with self._lock:
            self._follow(game)

    @property
    def game(self) -> Game:
        """The live game: acting on it moves the picture. `new_game()` puts another in its place."""
        return self._game

    def move(self, source: int, target: int) -> tuple[Event, ...]:
        return self._game.move(source, target)

    def deal(self) -> tuple[Event, ...]:
        return self._game.deal()

    def configure(self, /, **changes: object) -> tuple[Event, ...]:
        """Change several config fields in one action."""
        return self._game.configure(**changes)

    def undo(self) -> tuple[Event, ...]:
        return self._game.undo()

    def redo(self) -> tuple[Event, ...]:
        return self._game.redo()

    def apply_preset(self, name: str) -> tuple[Event, ...]:
        """Take the rules of a preset, and keep the colours."""
        if not isinstance(name, str) or name not in presets.BY_NAME:
            raise ConfigError(unknown_name("preset", name, presets.BY_NAME))
        return self.configure(**presets.BY_NAME[name].rules)

    def new_game(self, seed: int | None = None) -> None:
        """Start again with the present config, from `seed` or a random one."""
        with self._lock:
            game = Game(self._game.config, seed=seed)
            game._lock = self._lock  # One lock for the board and all its games can't deadlock.
            self._drop_autoplay()
            self._keeping.switch_to(game)
            self._follow(game)

    def hint(self) -> tuple[int, int] | None:
        """Show the tidy bot's choice on the board and return it: a move, or `None` to deal."""
        with self._lock:
            if self._game.over:
                raise IllegalMoveError("there is no hint: the game is over")
            self._game.note_assist("hint")
            hint = self._hint = advice.hint(self._game.timeline.position)
            self._publish()
            self._keeping.keep()
            return hint.move

    def autoplay(self, bot: bots.Bot = bots.tidy, speed: float = 2.0) -> None:
        """Let `bot` play `speed` actions a second, in the background, until stopped or beaten."""
        if not callable(bot):
            raise TypeError(f"bot must be a function such as bots.tidy, not {short_repr(bot)}")
        speed = parse_speed(speed)
        with self._lock:
            if self._game.over:
                raise IllegalMoveError("a bot can't play: the game is over")
            self._game.note_assist("bot")
            self._set_autoplay(Autoplay(self._game, bot, speed, self._on_autoplay_end))
            self._keeping.keep()

    def stop_autoplay(self) -> None:
        with self._lock:
            if self._autoplay:
                self._set_autoplay(None)

    def close(self) -> None:
        if self._autoplay:  # Without it, this may be a board whose arguments were refused.
            self.stop_autoplay()
        if self._unsubscribe:
            self._unsubscribe()
        super().close()

    def _set_autoplay(self, autoplay: Autoplay | None) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = autoplay
        self._publish()
        self.set_trait("autoplaying", autoplay is not None)

    def _drop_autoplay(self) -> None:
        """Stop with no state of its own, which would answer an intent ahead of its result."""
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None
            self.set_trait("autoplaying", False)

    def _on_autoplay_end(self, autoplay: Autoplay, error: Exception | None) -> None:
        with self._lock:
            if self._autoplay is autoplay:
                self._set_autoplay(None)
                if error:
                    self._show_error(error)

    def _follow(self, game: Game) -> None:
        if self._unsubscribe:
            self._unsubscribe()
        self._game, self._tutorial = game, None
        self._unsubscribe = game.subscribe(self._on_events)
        self._change_scene()
        self._on_events(() if game.can_undo else game.opening_events)

    def _change_scene(self) -> None:
        """The view starts afresh, and intents meant for what it showed before are refused."""
        self._scene += 1
        self._intents.note_new_game(self._revision + 1)

    def _on_events(self, events: tuple[Event, ...]) -> None:
        self._hint = None
        # The picture goes first: neither the disk nor an observer may hold it up.
        self._show(() if self._tutorial else events)
        self._keeping.keep()
        for watcher in self._watchers:
            watcher()
        self._mirror_game()

    def _show(self, events: tuple[Event, ...]) -> None:
        slots = self._state.get("slots")
        self._publish(events=describe_events(events))
        if self._state["slots"] != slots:
            view = self._intent.view if self._intent else None
            self._intents.note_coins_moved(self._revision, view)

    def _start_tutorial(self) -> None:
        self._drop_autoplay()
        self._keeping.end_first_play()
        self._tutorial = Tutorial(self._game.config.tier_colors)
        self._change_scene()
        self._publish()

    def _end_tutorial(self) -> None:
        self._keeping.end_first_play()
        if self._tutorial:
            self._tutorial = None
            self._change_scene()

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        return self._intents.handlers

    def _describe(self) -> dict[str, Any]:
        if self._tutorial:
            return {"scene": self._scene} | _describe_tutorial(self._tutorial)
        game = self._game
        return describe_position(game.timeline.position) | {
            "scene": self._scene,
            "play": {
                "seed": str(game.seed),
                "best": self._keeping.best_score,
                "assists": sorted(game.assists),
                "canUndo": game.can_undo,
                "canRedo": game.can_redo,
                "hint": self._hint and vars(self._hint),
                "botSpeed": self._autoplay and self._autoplay.speed,
                "offerTutorial": self._keeping.is_first_play,
                "problems": dict(self._keeping.problems),
            },
        }

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(
            super()._repr_mimebundle_(**options), self._game.timeline.position
        )


def _game_to_show(game: object, seed: int | None, fields: dict[str, object]) -> Game:
    """Check every argument. A given game is returned as it is, still without `fields`."""
    for name in fields:
        if name not in SPELLINGS and difflib.get_close_matches(name, ARGUMENTS, cutoff=0.7):
            raise ConfigError(unknown_name("argument", name, ARGUMENTS))
    if isinstance(game, Game):
        if seed is not None:
            raise ConfigError("give a game or a seed, not both: a game already has its seed")
        game.terms.check_change(game.config, game.config.replace(**fields))
        return game
    if not isinstance(game, GameConfig | None):
        raise ConfigError(f"game must be a Game or a GameConfig, not {short_repr(game)}")
    return Game((game or GameConfig()).replace(**fields), seed=seed)


def _describe_tutorial(tutorial: Tutorial) -> dict[str, Any]:
    expected = tutorial.expected
    return describe_position(tutorial.timeline.position) | {
        "lesson": {
            "name": tutorial.lesson,
            "done": tutorial.lessons_done,
            "total": len(LESSONS),
            "move": [expected.source, expected.target] if isinstance(expected, Move) else None,
        }
    }
