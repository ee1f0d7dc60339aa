"""The traits of a board, which a playground has too."""

import difflib

import traitlets

from ...core.checks import unknown_name
from ...kit.traits import LiveTrait
from ..config import FIELD_NAMES
from .config_fields import ConfigTraits

SETTABLE = (*FIELD_NAMES, "language", "theme")


class BoardTraits(ConfigTraits):
    score = LiveTrait[int]()
    level = LiveTrait[int]()
    over = LiveTrait[bool]()
    autoplaying = LiveTrait[bool]()

    def __setattr__(self, name: str, value: object) -> None:
        """A misspelt rule would otherwise become an attribute, and change nothing."""
        is_new = not name.startswith("_") and not hasattr(type(self), name)
        if is_new and difflib.get_close_matches(name, SETTABLE, cutoff=0.75):
            raise traitlets.TraitError(unknown_name("trait", name, SETTABLE))
        super().__setattr__(name, value)
