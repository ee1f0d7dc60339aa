"""What ipywidgets can't do for itself in the browser (js/src/panel)."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ...kit.widget import BridgedWidget, Intent, Refusal
from ...rush.config import NUMBERS


class Companion(BridgedWidget):
    """Styles the panel, names its sliders for screen readers and keeps keys from the notebook.

    `held` is the name and value of the slider that is being dragged, which its own trait hears of
    only on release.
    """

    _bundle_name = "panel"

    browser_language = traitlets.Unicode("en")
    held = traitlets.Any(None)

    def __init__(self, lock: "threading.RLock") -> None:
        super().__init__(lock)
        self._publish()

    def _describe(self) -> dict[str, Any]:
        return {"sliders": list(NUMBERS)}

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        return {"greet": self._greet, "hold": self._hold, "release": self._release}

    def _greet(self, intent: Intent) -> None:
        self.browser_language = "zh" if intent.details.get("language") == "zh" else "en"
        self.held = None  # The page may have been reloaded in the middle of a drag.

    def _hold(self, intent: Intent) -> None:
        match intent.details:
            case {"name": str(name), "value": int(value) | float(value)} if name in NUMBERS:
                self.held = name, value
            case _:
                raise Refusal("illegal")

    def _release(self, _intent: Intent) -> None:
        self.held = None
