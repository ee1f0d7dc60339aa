"""The traits of a board, which a playground has too."""

import difflib

import traitlets

from ...core.checks import unknown_name
from ...kit.traits import LiveTrait
from ..config import FIELD_NAMES
from .config_fields import ConfigTraits

SETTABLE = (*FIELD_NAMES, "language", "theme")
LIMITS = ("move_limit", "deal_limit")


class BoardTraits(ConfigTraits):
    score = LiveTrait[int]()
    level = LiveTrait[int]()
    over = LiveTrait[bool]()
    autoplaying = LiveTrait[bool]()

    def __setattr__(self, name: str, value: object) -> None:
        """A misspelt rule would otherwise become an attribute, and change nothing."""
        is_new = not name.startswith("_") and not hasattr(type(self), name)
        if is_new and _is_misspelt_trait(name):
            raise traitlets.TraitError(unknown_name("trait", name, SETTABLE))
        super().__setattr__(name, value)


def _is_misspelt_trait(name: str) -> bool:
    """The limits need a closer match, since programs have such attributes as `time_limit`."""
    others = [it for it in SETTABLE if it not in LIMITS]
    if difflib.get_close_matches(name, others, cutoff=0.75):
        return True
    return bool(difflib.get_close_matches(name.lower(), LIMITS, cutoff=0.88))
