"""What ipywidgets can't do for itself in the browser (js/src/panel)."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ..bridge import BridgedWidget, Intent


class Companion(BridgedWidget):
    """Styles the panel, names its sliders for screen readers and keeps keys from the notebook."""

    _bundle_name = "panel"

    browser_language = traitlets.Unicode("en")

    def __init__(self, lock: "threading.RLock") -> None:
        super().__init__(lock)
        self._publish()

    def _describe(self) -> dict[str, Any]:
        return {}

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        return {"greet": self._greet}

    def _greet(self, intent: Intent) -> None:
        self.browser_language = "zh" if intent.details.get("language") == "zh" else "en"
