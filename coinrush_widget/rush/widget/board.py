"""The `CoinRush` widget, a live view of one `Game`, and its traits."""

import difflib
import json
import os
from dataclasses import replace
from functools import partial
from typing import Any

import traitlets
from typing_extensions import Unpack

from ...core import store
from ...core.checks import short_repr, unknown_name
from ...core.errors import ConfigError
from ...kit.keeping import keeper_for
from ...kit.traits import LiveTrait
from ...kit.widget import GameWidget, ViewOptions
from .. import presets
from ..actions import Deal, parse_move
from ..bots import simple
from ..bots.budget import parse_moves_per_deal
from ..bots.master import Master
from ..bots.table import BOTS, parse_bot
from ..challenge import Challenge
from ..config import FIELD_NAMES, SPELLINGS, GameConfig, all_fields
from ..events import Event
from ..game import Game, terms_of, timeline_of
from ..keywords import ConfigKeywords
from ..opening import IN_A_CHALLENGE
from ..puzzles.play import IN_A_PUZZLE
from ..puzzles.puzzle import Puzzle
from ..saved.daily import start_or_resume
from .autoplay import on_a_budget, parse_speed
from .config_fields import ConfigTraits
from .games import BOARD_PLAYS, BoardPlay
from .session import BoardSession
from .state import with_still_picture

SETTABLE = (*FIELD_NAMES, "language", "theme", "master")
NEAR_OTHER_WORDS = ("move_limit", "deal_limit", "master")


def _parse_master(master: object) -> Master | None:
    if not isinstance(master, Master | None):
        raise ValueError(
            "master must be a Master, from lab.train or Master.load, or None for the shipped one, "
            f"not {short_repr(master)}"
        )
    return master


class BoardTraits(ConfigTraits):
    """The traits of a board, which a playground has too."""

    score = LiveTrait[int]()
    level = LiveTrait[int]()
    over = LiveTrait[bool]()
    autoplaying = LiveTrait[bool]()
    master = LiveTrait[Master | None](_parse_master, "Your own master, for the rules it learned.")

    def __setattr__(self, name: str, value: object) -> None:
        """Refuse a misspelt trait, which would become a plain attribute and change nothing."""
        is_new = not name.startswith("_") and not hasattr(type(self), name)
        if is_new and _is_misspelt_trait(name):
            raise traitlets.TraitError(unknown_name("trait", name, SETTABLE))
        super().__setattr__(name, value)


def _is_misspelt_trait(name: str) -> bool:
    """Whether `name` is close to a trait's. Some need a closer match, to allow `time_limit`."""
    others = [it for it in SETTABLE if it not in NEAR_OTHER_WORDS]
    if difflib.get_close_matches(name, others, cutoff=0.75):
        return True
    return bool(difflib.get_close_matches(name.lower(), NEAR_OTHER_WORDS, cutoff=0.88))


ARGUMENTS = ("game", "seed", "player", "autosave", "keep", "master", *ViewOptions.__annotations__)


class BoardOptions(ConfigKeywords, ViewOptions, total=False):
    master: Master | None


class CoinRush(BoardTraits, GameWidget[BoardSession]):
    """The playable board.

    Every config field, `language`, `theme` and `master` is a keyword argument and a trait. `score`,
    `level`, `over` and `autoplaying` are read-only traits. An exception in a bot, or in an observer
    during a player's action, is shown on the board.

    Args:
        game: A `Game` to show, or a `GameConfig` or a `Challenge` to start one with. A `Puzzle`
            opens in front of a game of Rush.
        seed: The seed of the new game. Not allowed with a game, a challenge or a puzzle.
        player: With a challenge, the name that goes into the result.
        autosave: A file that is written after every action, and resumed in place of the other
            arguments. In a kernel, all boards with one file show the same game.
        keep: Like `autosave`, but the game resumes only while the arguments ask for the same
            opening, and a given `Game` has no actions. Otherwise the old game is on offer.
        **options: Config fields, which change a given `Game`'s config. `language` is "en" or "zh",
            and `theme` "light" or "dark"; both follow the host if left out. `master` is your own
            `Master`, which coaches whenever the rules are those that it learned. `layout`,
            `tabbable` and `tooltip` are as for any widget.
    """

    _session: BoardSession

    def __init__(
        self,
        game: Game | GameConfig | Challenge | Puzzle | None = None,
        *,
        seed: int | None = None,
        player: str | None = None,
        autosave: str | os.PathLike[str] | None = None,
        keep: str | os.PathLike[str] | None = None,
        **options: Unpack[BoardOptions],
    ) -> None:
        view_options = {name: it for name, it in options.items() if name in ARGUMENTS}
        fields = {name: it for name, it in options.items() if name not in ARGUMENTS}
        is_seeded = seed is not None or isinstance(game, Game | Challenge)
        store.flush()  # The game may be one that the previous board has yet to store.
        puzzle = game if isinstance(game, Puzzle) else None
        game = _game_to_show(game, seed, player, fields)
        opening, config = timeline_of(game).opening, game.config.replace(**fields).to_dict()
        seed = opening.seed if is_seeded else None
        playtest = ["playtest"] if opening.is_playtest else []  # Other digests stay as released.
        asked = json.dumps([config, seed, opening.slots, opening.title, player, *playtest])
        keeper, given = keeper_for(BOARD_PLAYS, autosave, keep), BoardPlay.of(game)
        if session := keeper.session:
            super().__init__(session, **view_options)
            with self._closing_on_error():
                resumed = keeper.reopen(asked, given, partial(session.show_game, game))
            session.player = session.own_game.player
        else:
            resumed = keeper.resume(asked, given)
            session = BoardSession(resumed.to_game() if resumed else game, keeper)
            super().__init__(session, **view_options)
        if not resumed:  # Only now, so that a bad argument leaves a given game as it was.
            game.configure(**fields)
        if puzzle:
            session.show_puzzle(puzzle)

    @property
    def game(self) -> Game:
        """The live game: acting on it moves the picture. `new_game()` puts another in its place.

        While a puzzle is open, this is the puzzle's game.
        """
        return self._session.game

    def move(self, source: int, target: int) -> tuple[Event, ...]:
        """As `Game.move`."""
        return self._up_to_date().play(parse_move(source, target))

    def deal(self) -> tuple[Event, ...]:
        """As `Game.deal`."""
        return self._up_to_date().play(Deal())

    def configure(self, /, **changes: object) -> tuple[Event, ...]:
        """Change several config fields in one action."""
        return self._up_to_date().game.configure(**changes)

    def undo(self) -> tuple[Event, ...]:
        """As `Game.undo`."""
        return self._up_to_date().game.undo()

    def redo(self) -> tuple[Event, ...]:
        """As `Game.redo`."""
        return self._up_to_date().game.redo()

    def apply_preset(self, name: str) -> tuple[Event, ...]:
        """Take the rules of a preset, and keep the colours."""
        if not isinstance(name, str) or name not in presets.BY_NAME:
            raise ConfigError(unknown_name("preset", name, presets.BY_NAME))
        fields = all_fields(presets.BY_NAME[name])
        del fields["tier_colors"]
        return self.configure(**fields)

    def new_game(self, seed: int | None = None) -> None:
        """Start again under these rules, from `seed` or a random one.

        Without a seed, a challenge or a puzzle starts over.
        """
        self._up_to_date().new_game(seed)

    def hint(self, bot: str | simple.Bot = "master") -> tuple[int, int] | None:
        """Show a bot's choice on the board and return it: a move, or `None` to deal.

        `bot` is a name, a function or a `Master`. "master" is the one behind the Hint button.
        In a puzzle no bot is asked: each call is one step, and only the last returns the move.
        """
        return self._up_to_date().mode.hint(parse_bot(bot))

    def autoplay(
        self,
        bot: str | simple.Bot = "master",
        speed: float = 2.0,
        moves_per_deal: int | None = None,
    ) -> None:
        """Let `bot` play `speed` actions a second, from 0.1 to 50, in the background.

        `bot` is as in `hint`. It is made to deal after `moves_per_deal` moves, and when the move
        limit is used up. Give `moves_per_deal` for a bot that never deals by itself.
        """
        is_coach, speed = parse_bot(bot) == parse_bot("master"), parse_speed(speed)
        budget = None if moves_per_deal is None else parse_moves_per_deal(moves_per_deal)
        session = self._up_to_date()
        if is_coach:
            coach = session.choose_as_coach
            bot = coach if budget is None else partial(coach, moves_per_deal=budget)
        elif budget is not None:
            bot = on_a_budget(bot, budget)
        session.autoplay(BOTS[bot].function if isinstance(bot, str) else bot, speed)

    def stop_autoplay(self) -> None:
        """Stop the bot. So do `new_game()`, the undo button, and running the cell again."""
        self._session.stop_autoplay()

    def _up_to_date(self) -> BoardSession:
        """The session, after applying any traits that `hold_trait_notifications` is holding."""
        self._session.traits.apply_held()
        return self._session

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(
            super()._repr_mimebundle_(**options), timeline_of(self.game).position
        )


def _game_to_show(
    game: object, seed: int | None, player: str | None, fields: dict[str, object]
) -> Game:
    """Check every argument. A given game is returned as it is, still without `fields`."""
    for name in fields:
        if name not in SPELLINGS and difflib.get_close_matches(name, ARGUMENTS, cutoff=0.7):
            raise ConfigError(unknown_name("argument", name, ARGUMENTS))
    if isinstance(game, Challenge):
        if seed is not None:
            raise ConfigError("give a challenge or a seed, not both: a challenge has its seed")
        config = game.config.replace(**fields)
        IN_A_CHALLENGE.check_change(game.config, config)
        return start_or_resume(replace(game, config=config), player)
    if player is not None:
        raise ConfigError("player goes with a Challenge, as in CoinRush(challenge, player='Ada')")
    if isinstance(game, Puzzle):
        if seed is not None:
            raise ConfigError("give a puzzle or a seed, not both: a puzzle has no deals")
        config = game.config.replace(**fields)
        IN_A_PUZZLE.check_change(game.config, config)
        return Game(config)
    if isinstance(game, Game):
        if seed is not None:
            raise ConfigError("give a game or a seed, not both: a game already has its seed")
        terms_of(game).check_change(game.config, game.config.replace(**fields))
        return game
    if not isinstance(game, GameConfig | None):
        raise ConfigError(
            f"game must be a Game or a GameConfig, a Challenge or a Puzzle, not {short_repr(game)}"
        )
    return Game((game or GameConfig()).replace(**fields), seed=seed)
