"""A game's config and score as traits, kept in step with the game in both directions."""

import difflib
import threading
from typing import Any

import traitlets

from ...core.checks import unknown_name
from ...core.errors import ConfigError
from ..config import FIELD_NAMES, NUMBERS, GameConfig, parse_field
from ..game import Game

SETTABLE = (*FIELD_NAMES, "language", "theme")


class ConfigTrait(traitlets.TraitType[Any, Any]):
    """A trait that accepts exactly what the config field of the same name does."""

    def class_init(self, cls: type[traitlets.HasTraits], name: str | None) -> None:
        super().class_init(cls, name)
        self.field = str(name)
        self.default_value = getattr(GameConfig, self.field)
        self.help = NUMBERS[self.field].help if name in NUMBERS else "A colour for each tier."

    def validate(self, _owner: object, value: object) -> object:
        try:
            return parse_field(self.field, value)
        except ConfigError as error:
            raise traitlets.TraitError(str(error)) from None

    def set(self, owner: Any, value: object) -> None:
        with owner._lock:
            # Inside an observer the game can be ahead of the traits, whose news is still queued.
            if vars(owner._game.config) != owner._agreed:
                owner._mirror_game()
            super().set(owner, value)


class GameTraits(traitlets.HasTraits):
    tier_colors = ConfigTrait()
    tier_count = ConfigTrait()
    merge_threshold = ConfigTrait()
    deal_batch_multiplier = ConfigTrait()
    level_up_frequency = ConfigTrait()
    starting_slots = ConfigTrait()
    slot_capacity = ConfigTrait()
    score_multiplier = ConfigTrait()

    score = traitlets.Int(0, read_only=True)
    level = traitlets.Int(1, read_only=True)
    over = traitlets.Bool(False, read_only=True)

    _game: Game
    _lock: "threading.RLock"
    _agreed: dict[str, Any]  # The config on which the traits and the game last agreed.

    def _config_traits(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FIELD_NAMES}

    @traitlets.validate(*NUMBERS)
    def _fits_the_game(self, proposal: traitlets.Bunch) -> object:
        try:
            config = GameConfig(**(self._config_traits() | {proposal.trait.name: proposal.value}))
        except ConfigError as error:
            raise traitlets.TraitError(f"{error} with configure()") from None
        try:
            self._game.terms.check_change(self._game.config, config)
        except ConfigError as error:
            raise traitlets.TraitError(str(error)) from None
        return proposal.value

    @traitlets.observe(*FIELD_NAMES)
    def _configure_game(self, _change: object) -> None:
        with self._lock:
            before, self._agreed = self._agreed, self._config_traits()
            changes = {name: new for name, new in self._agreed.items() if new != before[name]}
            self._game.configure(**changes)

    def _mirror_game(self) -> None:
        """Store every value before any observer runs, so that none sees half of a change."""
        game = self._game
        self._agreed = vars(game.config)
        values = self._agreed | {"score": game.score, "level": game.level, "over": game.over}
        before = {name: getattr(self, name) for name in values}
        self._trait_values.update(values)
        for name, old in before.items():
            # An earlier observer may have changed it again, and then that has been announced.
            if old != values[name] == getattr(self, name):
                self._notify_trait(name, old, values[name])

    def __setattr__(self, name: str, value: object) -> None:
        is_new = not name.startswith("_") and not hasattr(type(self), name)
        if is_new and difflib.get_close_matches(name, SETTABLE, cutoff=0.75):
            raise traitlets.TraitError(unknown_name("trait", name, SETTABLE))
        super().__setattr__(name, value)
